"""Emberwatch's Actions and Changes, one module for each subject. The game finds them with no registration."""

from rules import engine
from rules.emberwatch.anyway import Anyway
from rules.emberwatch.character import Character
from rules.emberwatch.table import Table


class Change(engine.Change[Character]):
    pass


class Action(engine.Action[Character, Table], Anyway):
    pass
