"""The pages and API of Emberfall, the smaller d20 game."""
