"""Data, fits and drawings that several scenes share."""
