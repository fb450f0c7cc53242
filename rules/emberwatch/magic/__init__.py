"""Spells: their components, Difficulty, casting and effects."""
