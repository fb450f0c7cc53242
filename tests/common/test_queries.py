"""A prepared query must give what its plain form gives, or fail loudly."""

from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import Model

from accounts.models import User
from characters.models import Character, GoalList
from characters.rolls import log_roll
from characters.writing import act
from common.queries import PREPARED, ArgumentMisused, prepared
from ledger.models import LedgerEntry
from rules.emberwatch.game import EMBERWATCH
from tests.factories import BanFactory, FormReceiptFactory, ShareFactory, WebhookFactory

ROOT = Path(__file__).parents[2]


def prepared_queries():
    """Those of the product, by package and name."""
    for package in ROOT.glob("*/__init__.py"):
        for path in package.parent.rglob("*.py"):
            if package.parent.name != "benchmarks" and "prepared" in path.read_text(encoding="utf-8"):
                import_module(".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"))
    ours = [query for query in PREPARED if not query.__module__.startswith("test")]
    named = {f"{query.__module__.partition('.')[0]}.{query.__name__}": query for query in ours}
    assert len(named) == len(ours), "Two prepared queries of one package have the same name."
    return named


def contents(row):
    """A model's columns and annotations, and those of the rows that were joined to it."""
    if not isinstance(row, Model):
        return row
    joined = {name: each for name, each in row._state.fields_cache.items() if each is not row}
    columns = {name: value for name, value in vars(row).items() if name != "_state"}
    return columns | {name: each and [each.pk, len(vars(each))] for name, each in joined.items()}


@pytest.fixture
def arguments(web, ann, gail, brin, campaign, brins_request, waiting_hit, iron_hide, brins_roll, snare, battlefield):
    """For each prepared query, arguments with which it finds something. A new query needs a row here."""
    web(ann)
    battlefield.add()
    battlefield("call_initiative", preset="chaos")
    act(ann, brin.pk, EMBERWATCH.read_action({"type": "rename", "name": "Bryn"}), key="once")
    act(gail, brin.pk, EMBERWATCH.read_action({"type": "award_xp", "amount": 1}))
    ShareFactory(campaign=campaign, owner=ann)
    BanFactory(campaign=campaign)
    WebhookFactory(campaign=campaign)
    return {
        "accounts._receipts": [FormReceiptFactory().pk],
        "accounts._sessions": [Session.objects.get().pk],
        "accounts._users": [ann.pk],
        "campaigns._members": [ann.pk, campaign.pk],
        "campaigns._working_webhooks": [campaign.pk],
        "characters._asked_with_key": [brin.pk, brins_request.key],
        "characters._character": [brin.pk, gail.pk],
        "characters._fighting_beside": [campaign.pk, "another"],
        "characters._following": [log_roll(ann, brins_roll.record, character=brin, follows=brins_roll).follows_id],
        "characters._latest_step": [brin.ledger_id],
        "characters._party": [campaign.pk],
        "characters._prompts": [brin.pk],
        "characters._stored_goals": [GoalList.objects.get_or_create(character=brin)[0].character_id],
        "characters._visible_roll": [gail.pk, brins_roll.pk],
        "characters._waiting": [brin.pk],
        "characters.lock_character": [brin.pk],
        "compendium._bans": [campaign.pk, "talents"],
        "compendium._own_rows": ["talents", ann.pk, iron_hide.key, "aquatic"],
        "compendium._rows_in_campaign": ["talents", gail.pk, campaign.pk, iron_hide.key],
        "dice._calls": [campaign.pk],
        "encounters._fight": [campaign.pk],
        "encounters._prompt_kinds": [campaign.pk],
        "encounters._recent_rolls": [campaign.pk, brin.pk],
        "ledger._lines_with_key": [brin.ledger_id, LedgerEntry.objects.exclude(key="").get().key],
        "party._latest_unreviewed": [campaign.pk],
        "spells.saved_spells": [snare.character_id],
        "party._approvals": [campaign.pk],
        "party._gms_log": [campaign.pk],
        "party._players_log": [campaign.pk, gail.pk],
    }


def test_every_prepared_query_gives_what_its_plain_form_does(arguments):
    queries = prepared_queries()
    assert queries.keys() == arguments.keys()
    for name, found in arguments.items():
        query = queries[name]
        assert query(*found), name
        # Each argument in turn is then one that matches nothing.
        missing = [[*found[:at], type(value)(0), *found[at + 1 :]] for at, value in enumerate(found)]
        for values in (found, *missing):
            assert list(map(contents, query(*values))) == list(map(contents, query.__wrapped__(*values))), name


@pytest.mark.parametrize(
    "look",
    [
        lambda name: name or "ann",
        lambda name: name == "ann",
        lambda name: name != "ann",
        lambda name: name in ("ann", "ben"),
        lambda name: {"ann": "ben"}.get(name),
        lambda name: f"{name}",
        lambda name: f"{name!r}",
        lambda name: "%s" % name,  # noqa: UP031
        lambda name: name > "a",
        lambda name: name + "e",
        lambda name: name.lower(),
        lambda name: name[0],
        lambda name: "a" in name,
        str,
        int,
        len,
    ],
)
def test_a_query_that_looks_at_its_argument_fails_loudly(look):
    query = prepared(lambda name: User.objects.filter(username=look(name)))
    with pytest.raises((ArgumentMisused, TypeError, AttributeError), match=r"[aA]rgument"):
        query("ann")


@pytest.mark.parametrize(
    "branching",
    [
        lambda name: User.objects.filter(username=name) if isinstance(name, str) else User.objects.filter(pk=name),
        lambda name: User.objects.filter(pk=name, nickname="text" if type(name) is str else "number"),
    ],
)
def test_a_query_that_branches_on_its_arguments_type_fails_loudly(db, branching):
    query = prepared(branching)
    assert query(1) == []
    with pytest.raises(ArgumentMisused, match="other SQL"):
        query("1")


@pytest.mark.parametrize("value", [None, True, 1.5])
def test_only_a_string_or_a_whole_number_is_an_argument(value):
    with pytest.raises(ArgumentMisused, match=f"given {type(value).__name__}"):
        prepared(lambda campaign: Character.objects.filter(campaign=campaign))(value)


def test_a_prepared_query_reads_afresh_with_each_calls_values(ann, ben):
    named = prepared(lambda *names: User.objects.filter(is_active=True, username__in=names).order_by("pk"))
    assert (named("ann"), named("ben"), named("ben", "ann"), named("' OR 1=1 --")) == ([ann], [ben], [ann, ben], [])
    User.objects.filter(pk=ann.pk).update(is_active=False)
    assert named("ann") == []


def test_a_prepared_query_brings_its_related_rows_and_shares_none(brin, django_assert_num_queries):
    find = prepared(lambda pk: Character.objects.select_related("ledger").filter(pk=pk))
    with django_assert_num_queries(2):
        [first], [second] = find(brin.pk), find(brin.pk)
        first.ledger.state = '{"name": "Changed"}'
        assert second.name == "Brin Underbough"


def test_a_prepared_query_uses_its_own_threads_connection(transactional_db, ann):
    named = prepared(lambda name: User.objects.filter(username=name))

    def elsewhere():
        try:
            return named("ann")
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        assert named("ann") == thread.submit(elsewhere).result() == [ann]
