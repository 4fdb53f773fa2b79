"""Tables as people really save them: the learner's own data, and an instructor's gradebook."""

from logreg_lab.tables.grid import TableError
from logreg_lab.tables.loading import load_table

__all__ = ["TableError", "load_table"]
