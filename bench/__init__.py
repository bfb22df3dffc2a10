"""Measures litbridge's speed and memory. See docs/benchmarks.md."""
