"""Commands that assistants run. Their help and their errors name neither the tool nor its purpose."""

import click


class BlindContext(click.Context):
    @property
    def command_path(self) -> str:
        # A web search for the tool's name would give the study away.
        words = super().command_path.split()
        return " ".join(["...", *words[words.index("review" if "review" in words else "write") :]])


class BlindCommand(click.Command):
    context_class = BlindContext
