"""Reads each of the builder's forms as the fields of the build that it changes. A form names itself in `do`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from django.http import QueryDict

from rules.emberwatch.book import Book
from rules.emberwatch.creation import drafting
from rules.emberwatch.creation.build import Build, character_from
from rules.emberwatch.definitions import INSTINCTS, SKILLS
from rules.values import Refusal, Refused

Fields = Mapping[str, Any]


def read_change(form: QueryDict, build: Build, book: Book) -> Fields:
    if (reader := _READERS.get(form.get("do", ""))) is None:
        raise Refused(Refusal("invalid", "That form is out of date. Reload the page and try again."))
    return reader(form, build, book)


def _given(form: QueryDict, names: Iterable[str]) -> dict[str, Any]:
    return {name: form[name] for name in names if name in form}


def _concept(form: QueryDict, build: Build, book: Book) -> Fields:
    lines = form.get("personal_items", "").splitlines()
    return {"name": form.get("name", ""), "personal_items": [line for line in lines if line.strip()]}


def _spread(form: QueryDict, build: Build, book: Book) -> Fields:
    if build.method != "preset":
        raise Refused(Refusal("spread_unused", "This character is now built by XP alone, so it takes no spread."))
    return {"spread": build.spread | _given(form, SKILLS)}


def _ranks(form: QueryDict, build: Build, book: Book) -> Fields:
    return {"ranks": build.ranks | _given(form, SKILLS), "spread": build.spread if build.method == "preset" else {}}


def _purchase(form: QueryDict, build: Build, book: Book) -> Fields:
    """Read a purchase of a rank or Keep.

    The button holds the resulting figure, such as "sneak=4", so a double click buys once.
    """
    field = "keeps" if "keep" in form else "ranks"
    target, _, figure = (form.get("keep") or form.get("rank") or "").partition("=")
    return {field: getattr(build, field) | {target: figure}}


def _take_talent(form: QueryDict, build: Build, book: Book) -> Fields:
    if (talent := book.talents.get(form.get("talent", ""))) is None:
        raise Refused(Refusal("unknown_talent", "That Talent is no longer on offer."))
    if refusal := drafting.check_next_talent(build, character_from(build, book), talent, book):
        raise Refused(refusal)
    return {"talents": [*build.talents, {"talent": talent.key, "choice": form.get("choice") or None}]}


def _held_talent(form: QueryDict, build: Build, book: Book) -> Fields:
    """Read a change to a picked Talent: a new choice, or dropping it.

    Its position and key must both match, or a second click would drop the next Talent too.
    """
    talents: list[Any] = list(build.talents)
    for at, pick in enumerate(build.talents):
        if form.get("held") == f"{at}-{pick.talent}":
            talents[at : at + 1] = [] if "drop" in form else [{"talent": pick.talent, "choice": form.get("choice")}]
    return {"talents": talents}


def _gear(form: QueryDict, build: Build, book: Book) -> Fields:
    if "drop" in form:
        return drafting.without_item(build, form.get("drop", ""))
    if "hold" in form:
        return {"weapons": sorted(build.weapons, key=lambda key: key != form["hold"])}
    if (item := book.items.get(form.get("take", ""))) is None:
        raise Refused(Refusal("unknown_gear", "That item is no longer on offer."))
    if refusal := drafting.check_next_item(build, item):
        raise Refused(refusal)
    return drafting.with_item(build, item)


def _damage_type(form: QueryDict, build: Build, book: Book) -> Fields:
    return {"damage_types": {**build.damage_types, form.get("weapon", ""): form.get("damage_type")}}


_READERS: dict[str, Callable[[QueryDict, Build, Book], Fields]] = {
    "nothing": lambda form, build, book: {},
    "concept": _concept,
    "species": lambda form, build, book: _given(form, ("species", "size")),
    "instincts": lambda form, build, book: {"instincts": build.instincts | _given(form, INSTINCTS)},
    "method": lambda form, build, book: _given(form, ("method",)),
    "spread": _spread,
    "ranks": _ranks,
    "keep_picks": lambda form, build, book: {"keep_picks": form.getlist("keep_picks")},
    "purchase": _purchase,
    "take_talent": _take_talent,
    "held_talent": _held_talent,
    "components": lambda form, build, book: {"components": form.getlist("components")},
    "drop_spell": lambda form, build, book: {"spells": [one for one in build.spells if one.name != form.get("name")]},
    "gear": _gear,
    "damage_type": _damage_type,
    "earned_xp": lambda form, build, book: {"earned_xp": form.get("earned_xp") or 0},
}
