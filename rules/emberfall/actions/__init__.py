"""Emberfall's Actions and Changes, one module for each subject."""
