"""The commands that set a class up."""

from pathlib import Path
from typing import Annotated

import typer


def init(folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)]) -> None:
    """Make an ordinary nbgrader course in DIR, with every lesson generated."""
    from logreg_ref.classroom.course import init_class

    for line in init_class(folder):
        typer.echo(line)
