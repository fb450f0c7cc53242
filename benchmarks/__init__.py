"""Benchmarks and fault tests, run by hand. docs/performance.md has their results."""
