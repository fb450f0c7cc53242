"""Rewrites the bestiary's table of power by level, from forecasts against a typical party."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from rules.emberwatch.combat.bestiary import BESTIARY, TYPICAL
from rules.emberwatch.forecast.tuning import TUNED_LEVELS, powers_of, typical_party

TABLE = Path(str(files("rules.emberwatch"))) / "data" / "bestiary_power.toml"
HEADING = "# Each creature's power at levels 1 to 10. `emberwatch manage tune_bestiary` writes this file."


class Command(BaseCommand):
    help = __doc__

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--fights", type=int, default=300, help="How many fights each forecast plays.")

    def handle(self, *args: Any, fights: int, **options: Any) -> None:
        parties = {level: typical_party(level) for level in TUNED_LEVELS}
        rows = [f"{key} = {powers_of(beast, parties, fights)}" for key, beast in {**TYPICAL, **BESTIARY}.items()]
        TABLE.write_text("\n".join([HEADING, *rows, ""]), encoding="utf-8")
        self.stdout.write(f"Tuned {len(rows)} creatures and roles.")
