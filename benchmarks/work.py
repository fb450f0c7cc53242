"""The work that `benchmarks.speed` times. Import it once Django is set up.

Each job is given a turn's number, makes whatever change comes first, and returns the request to time.
No turn leaves a character as it has been before.
"""

from functools import partial

from django.db import transaction

from benchmarks import cast
from characters import drafts
from rules.emberwatch.definitions import CORE_SKILLS

HISTORY = 1000


class Stage:
    """The players and characters that the timed jobs use."""

    def __init__(self, turns):
        self.table = cast.table_of(6)
        self.reader, self.buyer, self.victim, self.fellow, *_ = self.table.players
        self.beginner = cast.table_of(1, cast.beginner).players[0]
        self.builder = cast.newcomer()
        self.builder.character = drafts.start_draft(self.builder.user, cast.BRIN).pk
        self.purchases = self.buyer.ranks_to_buy()
        self.chronicler = _chronicler(turns)


@transaction.atomic
def _chronicler(turns):
    """Make a player with a long ledger: an award for each turn to undo, then a thousand lines of play."""
    player = cast.beginner()
    evening = [
        {"type": "award_xp", "amount": 3},
        {"type": "take_damage", "amount": 9, "boxes": 0},
        {"type": "add_condition", "condition": "slowed", "rounds": 1},
        {"type": "end_turn"},
        {"type": "heal", "amount": 9},
    ]
    play = evening * (HISTORY // len(evening))
    for at, skill in enumerate(CORE_SKILLS, 1):
        play.insert(45 * at, {"type": "raise_skill", "skill": skill})
    player.do(*[{"type": "award_xp", "amount": 1}] * turns, *play)
    return player


def _change(stage, visit, player):
    visit(stage.table.gm).post(player.sheet, type="award_xp", amount=1)


def sheet(stage, visit, turn):
    _change(stage, visit, stage.reader)
    return partial(visit(stage.reader).get, stage.reader.sheet)


def whole_party_screen(stage, visit, turn):
    for player in stage.table.players:
        _change(stage, visit, player)
    return partial(visit(stage.table.gm).get, stage.table.screen)


def party_screen(stage, visit, turn):
    screen = partial(visit(stage.table.gm).get, stage.table.screen)
    screen()
    visit(stage.fellow).post(stage.fellow.sheet, type="heal" if turn % 2 else "lose_hp", amount=1)
    return screen


def party_card(stage, visit, turn):
    visit(stage.fellow).post(stage.fellow.sheet, type="heal" if turn % 2 else "lose_hp", amount=1)
    return partial(visit(stage.table.gm).refresh, stage.table.screen, f"card-{stage.fellow.character}")


def purchase(stage, visit, turn):
    """Prepare a purchase of one rank. Little XP is left over, as in play, so most offers are drawn with a refusal."""
    skill, price = stage.purchases[turn]
    visit(stage.table.gm).post(stage.buyer.sheet, type="award_xp", amount=price)
    fields = {"type": "raise_skill", "skill": skill}
    return partial(visit(stage.buyer).post, f"{stage.buyer.sheet}spend/", **fields)


def hit(stage, visit, turn):
    visitor, path = visit(stage.victim), stage.victim.sheet
    if turn:
        visitor.post(path, type="heal", amount=99)
    _change(stage, visit, stage.victim)
    return partial(visitor.post, path, type="take_damage", amount=12, boxes=0)


def _skill_and_rank(turn):
    skills = list(CORE_SKILLS)
    return skills[turn % len(skills)], 1 + (turn + turn // len(skills)) % 4


def builder_skills(stage, visit, turn):
    skill, rank = _skill_and_rank(turn)
    return partial(visit(stage.builder).post, f"{stage.builder.sheet}build/skills/", do="spread", **{skill: rank})


def builder_xp(stage, visit, turn):
    skill, rank = _skill_and_rank(turn)
    path = f"{stage.builder.sheet}build/xp/"
    return partial(visit(stage.builder).post, path, do="purchase", rank=f"{skill}={rank + 1}")


def undo(stage, visit, turn):
    return partial(visit(stage.chronicler).post, stage.chronicler.sheet, type="undo", entry=turn + 2, cascade=True)


def pdf(stage, visit, turn):
    _change(stage, visit, stage.reader)
    return partial(visit(stage.reader).get, f"{stage.reader.sheet}pdf/")


# Each job, with the most time that it may take, as a multiple of an empty page's.
QUICK = {
    "A level 10 sheet, just after a change": (sheet, 2.7),
    "The party screen of six, just after a change": (party_screen, 4.5),
    "One changed card of it": (party_card, 2),
    "A purchase, answered with the Spend XP tab": (purchase, 4),
    "A hit, answered with the sheet": (hit, 4),
    "A builder step: Skills": (builder_skills, 4),
    "A builder step: Spend XP": (builder_xp, 4),
}
SLOW = {
    "The party screen, just after all six have changed": (whole_party_screen, 4.5),
    "Undoing the first of 1,000 lines": (undo, 50),
    "A level 10 PDF, just after a change": (pdf, 50),
}
