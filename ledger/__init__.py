"""The ledger that stores each state and its history: writing, undo, replay and files. It knows neither game."""
