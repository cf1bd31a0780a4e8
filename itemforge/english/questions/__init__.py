"""Rule readers of questions. Each accepts what it can account for, and passes on all else."""
