"""The `course` command."""

from pathlib import Path
from typing import Any

import click

from course_lib.classroom import materials, working_copy


class Course(click.Group):
    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        """`course` and `course --port 9000` are short for `course lab ...`."""
        first = arguments[0] if arguments else "-"
        if first.startswith("-") and first not in ("-h", "--help", "--version"):
            arguments = ["lab", *arguments]
        return super().parse_args(context, arguments)

    def invoke(self, context: click.Context) -> Any:
        """Bad input and files that cannot be used get a message, not a traceback."""
        try:
            return super().invoke(context)
        except (ValueError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=Course, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="network-communities-course")
def main() -> None:
    """Communities in Networks. With no command, this opens the course in JupyterLab."""


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[DIR] [JUPYTERLAB OPTIONS]")
def lab(arguments: tuple[str, ...]) -> None:
    """Open your working copy of the course in JupyterLab.

    The copy is in DIR (by default, my-course). A notebook that you have changed is never
    overwritten. Options such as --port and --no-browser go to JupyterLab.
    """
    from course_lib.classroom.lab import launch, split_arguments

    folders, options = split_arguments(arguments)
    if len(folders) > 1:
        raise click.UsageError(f"Give one folder, not {folders}. Put quotes around a space.")
    folder = Path(folders[0] if folders else "my-course").expanduser().resolve()
    if folder.is_file():
        raise click.UsageError(f"{folder} is a file. Give a folder for your copy of the course.")
    for line in working_copy.update(folder, materials.notebooks()):
        click.echo(line)
    click.echo(f"Your copy of the course is in {folder}")
    click.echo("Starting JupyterLab. If no browser opens, use the address below. Ctrl-C stops it.")
    launch(folder, options)
