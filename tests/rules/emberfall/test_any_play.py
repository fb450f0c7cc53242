"""Whatever is played, in whatever order, and whatever is then undone, the party can be stored and shown."""

import random

import pytest
from pydantic import ValidationError

from rules.emberfall.creation import READY_MADE
from rules.emberfall.game import EMBERFALL
from rules.emberfall.gear import GEAR, SLOTS
from rules.emberfall.party import Party
from rules.values import Refusal
from tests.fixtures.emberfall import party_of

ACTIONS = [key for key in EMBERFALL.action_types if key != "undo"] + ["play_on", "start_fight", "strike", "cast"] * 3


def some_action(pick, party):
    members = [hero.id for hero in party.members]
    values = {
        "member": [None, *members], "ally": [None, *members], "target": [None, 1, 2], "hold": [True, False],
        "item": [*GEAR, *(stack.item.key for stack in party.pack for _ in range(9))], "slot": SLOTS,
        "spell": [*party.spells], "skill": [*party.skills], "talent": ["lore"], "subject": ["lore", "might"],
        "knack": ["rally", "fury", "hide", "focus", "repel-the-dead"],
        "trait": ["lucky"], "lucky": [None, "d20", "amount"],
        "amount": [2, 9, 60], "xp": [0, 150], "gold": [30], "played_by": ["you", "game"], "rules": ["full", "chapters"],
        "enemies": [{"barrow-bones": 2}, {"bridge-troll": 1}], "hero": [*READY_MADE.values()],
        "difficulty": ["brutal", 12], "name": ["A", "B"], "base": ["shield"], "vitality_on_kill": [2],
    }  # fmt: skip
    model = EMBERFALL.action_types[pick(ACTIONS)]
    return model.model_validate({field: pick(values[field]) for field in model.model_fields if field in values})


def stored(party):
    return Party.model_validate(party.model_dump(mode="json"))


@pytest.mark.parametrize("seed", range(6))
def test_random_play_and_undo_keep_a_party_whole(seed):
    seeded = random.Random(seed)
    party = start = party_of(*seeded.sample(sorted(READY_MADE), 1 + seed % 3))
    changes = []
    for _ in range(400):
        try:
            change = some_action(seeded.choice, party).decide(party, lambda sides: seeded.randint(1, sides))
        except ValidationError as error:
            if error.title.lower() not in {model.__name__.lower() for model in EMBERFALL.action_types.values()}:
                raise
            continue
        if not isinstance(change, Refusal):
            assert change.stands(party)
            party = stored(EMBERFALL.apply(party, change))
            changes.append((len(changes), EMBERFALL.read_change(change.model_dump(mode="json"))))
    assert EMBERFALL.replay(start, changes) == (party, [])
    for undone in seeded.sample(changes, 12):
        without, _ = EMBERFALL.replay(start, [line for line in changes if line is not undone])
        assert stored(without) == without
