"""Benchmarks. Each runs as `python -m benchmarks.<name>`, and prints a Markdown table."""
