"""Keeps nbgrader's steps safe in a class whose nbgrader_config.py can't be run.

nbgrader logs a fault in that file, and carries on. It still reads nbgrader_config.json, and imports
the hook that is named there before any step starts. It is the import that does the work.
"""

from logreg_ref.classroom.formgrader import wrap_steps

wrap_steps()


def hook(**_: object) -> None:
    """nbgrader takes only the name of a function."""
