"""A character's sheet: its pages, print and files."""
