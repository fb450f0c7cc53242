"""Downloading and deleting an account, which reach into every app."""
