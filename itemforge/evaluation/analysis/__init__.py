"""How well items measure, judged by the replies to them: `run.analyse`, and `select.select` to keep the best."""
