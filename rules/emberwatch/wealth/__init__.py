"""Gear and Assets."""
