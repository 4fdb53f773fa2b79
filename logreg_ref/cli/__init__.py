"""The `logreg` command. Each command imports what it needs itself, so `--help` is quick."""

import sys

import typer

from logreg_ref.cli import grade, learn, lms, maintain, teach
from logreg_ref.cli.startup import start_quickly
from logreg_ref.errors import UserError

app = typer.Typer(
    help="Learn logistic regression by writing it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (learn.start, learn.progress, learn.repair, maintain.build):
    app.command()(command)

classes = typer.Typer(help="Run a class: hand out, collect, grade, export.", no_args_is_help=True)
classes.callback()(start_quickly)
classes.command()(teach.init)
classes.command()(grade.demo)
classes.command()(grade.grade)
for step in (lms.handout, lms.collect, lms.export, lms.report, lms.gradescope):
    classes.command()(step)
app.add_typer(classes, name="class")


def main() -> None:
    try:
        app()
    except (UserError, OSError) as error:
        sys.exit(f"Error: {error}")
