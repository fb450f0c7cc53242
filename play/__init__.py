"""Play that takes more than one action on one sheet: hits in steps, gifts, and what waits for an answer."""
