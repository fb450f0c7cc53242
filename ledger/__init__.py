"""The one writer, with undo, replay and files. It knows neither game."""
