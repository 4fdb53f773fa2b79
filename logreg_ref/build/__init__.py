"""Lessons and exercise records in; `course/`, `solutions/` and the kit's catalogue out."""
