"""Spellbooks and casting."""
