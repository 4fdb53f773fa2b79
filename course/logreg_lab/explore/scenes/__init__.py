"""One module for each lesson that has explorers."""
