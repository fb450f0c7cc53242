"""Released helpers that nothing here uses any more. `common/moved.py` keeps them at their old paths."""
