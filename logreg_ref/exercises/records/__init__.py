"""One module for each exercise. Each defines `EXERCISE`."""
