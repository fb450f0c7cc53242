"""Template globals for the GM's pages: the classes from which their forms take their bounds."""

from common.bounds import by_name
from party.sessions import Report
from rules.emberwatch.house_rules import HouseRules

GLOBALS = by_name(HouseRules, Report)
