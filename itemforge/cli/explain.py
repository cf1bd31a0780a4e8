import click

from itemforge.cli._names import completing, rules
from itemforge.cli._shared import emit


@click.command("explain")
@click.argument("rule", required=False, shell_complete=completing(rules))
def command(rule: str | None) -> None:
    """Describe a validation rule, or list them all.

    \b
    Example:
      itemforge explain wrong-key
    """
    from itemforge.authoring.validation.rule import all_rules, get_rule

    if rule:
        found = get_rule(rule)
        emit(f"{found.name} ({found.severity})\n\n{found.doc}")
        return
    width = max(map(len, all_rules()))
    emit("\n".join(f"{r.name:<{width}}  {r.severity:<7}  {r.summary}" for r in all_rules().values()))
