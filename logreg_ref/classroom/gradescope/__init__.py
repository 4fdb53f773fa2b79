"""Grading on Gradescope: the zip that an instructor uploads, and what runs from it."""
