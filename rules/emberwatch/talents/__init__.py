"""Talents, their counters, and our own starter set."""
