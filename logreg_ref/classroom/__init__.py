"""Running a class: the folder, collecting, grading, feedback and export."""
