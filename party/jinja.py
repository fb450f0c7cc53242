"""Globals for the GM's pages: the values that their forms are read into."""

from common.bounds import by_name
from party.sessions import Report
from rules.emberwatch.house_rules import HouseRules

GLOBALS = by_name(HouseRules, Report)
