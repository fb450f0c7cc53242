"""The second game's pages and API."""
