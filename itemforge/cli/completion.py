import click


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def command(shell: str) -> None:
    """Print the script that completes commands, options and names in a shell.

    \b
    Add one line to your shell's start-up file:
      eval "$(itemforge completion bash)"
      eval "$(itemforge completion zsh)"
      itemforge completion fish | source
    """
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    click.echo(
        completer(click.get_current_context().find_root().command, {}, "itemforge", "_ITEMFORGE_COMPLETE").source()
    )
