"""Stored fights and stat blocks, with their pages and API routes."""
