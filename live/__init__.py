"""The routes that say who may listen to which events."""
