import pytest
from django.core.exceptions import PermissionDenied

from characters.rolls import log_roll
from rules.emberwatch.dice.pools import Rolled
from rules.emberwatch.dice.records import Record
from rules.values import Refused
from tests.fixtures.encounters import WIGHT
from tests.fixtures.play import cast_by


@pytest.fixture
def slash(campaign, ann, brin):
    """17 Physical damage."""
    rolled = Rolled(faces=(6, 4, 4, 3, 2, 2), keep=3)
    return log_roll(ann, Record.of("attack", "Sword", rolled, damage_type="physical"), character=brin)


def settle(fight, **fields):
    return fight("settle", enemy=fight.wight.id, incoming=fight.wight.incoming[0].id, **fields)


def test_an_attack_waits_for_the_gm_lands_once_and_can_be_undone(fight, dice, slash, ann, ben):
    sending = {"roll": slash.pk, "targets": [fight.wight.id]}
    with pytest.raises(PermissionDenied):
        fight("send_roll", ben, **sending)
    fight("send_roll", ann, **sending)
    with pytest.raises(Refused, match="already"):
        fight("send_roll", ann, **sending)
    assert fight.wight.creature.hp.current == 20
    with pytest.raises(PermissionDenied):
        fight("settle", ann, enemy=fight.wight.id, incoming=fight.wight.incoming[0].id)
    dice.queue(3, 4, 1, 2)
    result = settle(fight, boxes=2, dodge=True)
    creature = fight.wight.creature
    assert (creature.hp.current, creature.soak.current) == (20 - (17 - 7 - 2 - 3), 4)
    fight("undo", revision=result.undo)
    assert (fight.wight.creature.hp.current, len(fight.wight.incoming)) == (20, 1)
    with pytest.raises(Refused, match="latest change"):
        fight("undo", revision=result.undo)


def test_a_spell_meets_each_targets_own_defences(fight, dice, ann, brin):
    targets = [fight.wight.id, fight.add({"name": "Imp", "hp": 9, "immunities": ["elemental"]})]
    targets.append(fight.add({"name": "Rat", "hp": 5}))
    blast = cast_by(brin, "blast", damage=(5, 5))
    dice.queue(2, 1)
    fight("send_roll", ann, roll=blast.pk, targets=targets)
    assert [enemy.incoming[0].hit.amount for enemy in fight.state.enemies] == [13, 10, 10]
    dice.queue(1, 1, 1, 1)
    fight("settle_all")
    assert [(each.creature.hp.current, each.health) for each in fight.state.enemies] == [
        (11, "Hurt"),
        (9, "Unhurt"),
        (-5, "Dead"),
    ]


def test_an_enemys_attack_waits_on_each_sheet(fight, brin, corra):
    fight("attack", enemy=fight.wight.id, attack=1, targets=[brin.pk], faces=(6, 4, 2))
    spit = {"amount": 12, "damage_type": "acid", "source": "Bog wight’s Spit", "ranged": True, "defending": False}
    assert brin.prompts.get(kind="hit").data == spit | {"roll": fight.campaign.rolls.first().pk}
    fight("attack", enemy=fight.wight.id, attack=1, targets=[brin.pk, corra.pk], faces=(6, 4, 2))
    assert corra.prompts.get(kind="hit").data == spit | {"ranged": False, "roll": fight.campaign.rolls.first().pk}


def test_a_summoner_runs_their_ally_and_nobody_else_does(fight, ann, ben, brin):
    owl = fight.add(WIGHT | {"name": "Owl"}, summoner=brin.pk)
    assert fight.state.phase.fighters == [brin.pk, owl]
    with pytest.raises(PermissionDenied):
        fight("attack", ben, enemy=owl, targets=[fight.wight.id])
    fight("attack", ann, enemy=owl, targets=[fight.wight.id], faces=(3, 3, 3, 3))
    assert fight.wight.incoming[0].text == "9 Physical from Owl’s Claws"
    fight("remove_enemy", ann, enemy=owl)
    assert fight.state.phase.fighters == [brin.pk]


@pytest.mark.parametrize(
    "order",
    [
        {"type": "dance"},
        {"type": "begin"},
        {"type": "call_initiative", "preset": "chaos"},
        {"type": "add_enemy", "block": {"name": "A\0", "hp": 1}},
        {"type": "add_enemy", "block": "\ud800"},
        {"type": "add_enemy", "block": WIGHT, "count": 10**30},
        {"type": "add_enemy", "block": WIGHT, "summoner": "nobody"},
        {"type": "hurt_enemy", "amount": True},
        {"type": "attack", "attack": 5, "targets": ["x"]},
        {"type": "attack", "targets": ["x"]},
        {"type": "attack"},
        {"type": "roll_pool", "faces": [6]},
        {"type": "resist_condition", "condition": "slowed"},
        {"type": "settle", "incoming": "gone"},
    ],
)
def test_a_bad_order_is_refused_and_changes_nothing(fight, api, gail, campaign, order):
    before, rolls = fight.state, campaign.rolls.count()
    whose = {} if order["type"] in ("begin", "call_initiative", "add_enemy") else {"enemy": fight.wight.id}
    reply = api(gail).post(f"{fight.path}/actions", order | whose)
    assert reply.status_code == 422
    assert reply.json()["problems"][0]["message"]
    assert (fight.state, campaign.rolls.count()) == (before, rolls)


def test_a_stat_block_is_reused_and_a_fight_keeps_its_own_copy(battlefield, api, web, settings, gail, campaign):
    form = {
        "name": "Heron",
        "hp": 30,
        "resistance.ice": "3",
        "attack1.name": "Beak",
        "attack1.dice": 6,
        "attack0.keep": 3,
    }
    assert web(gail).post(f"{battlefield.path}/stat-blocks/new/", form).status_code == 302
    other = api(gail).post("/campaigns", {"name": "Another"}).json()["id"]
    (heron,) = api(gail).get(f"/campaigns/{other}/stat-blocks").json()
    assert (heron["resistances"], [attack["name"] for attack in heron["attacks"]]) == ({"ice": 3}, ["Beak"])
    battlefield.add(heron["id"])
    api(gail).put(f"/campaigns/{campaign.pk}/stat-blocks/{heron['id']}", {"name": "Heron", "hp": 5})
    battlefield.add(heron["id"])
    assert [(each.name, each.block.hp) for each in battlefield.state.enemies] == [("Heron", 30), ("Heron 2", 5)]
    settings.LIMITS = {"enemies": 2}
    with pytest.raises(Refused, match="2 enemies"):
        battlefield.add()
