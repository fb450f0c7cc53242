"""Turns each of the builder's forms into the fields of the build that it changes."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from common.forms import FieldEach, Typed
from rules.emberwatch.book import Book
from rules.emberwatch.creation import drafting
from rules.emberwatch.creation.build import Build, character_from
from rules.emberwatch.definitions import INSTINCTS, SKILLS
from rules.values import Refused, Value, refuse

Fields = Mapping[str, Any]


class StepForm(Value):
    """The fields that the builder's forms post. A form names itself in `do`, and the Build checks the values."""

    do: Typed = ""
    name: Typed = ""
    personal_items: Typed = ""
    species: Typed = ""
    size: Typed = ""
    method: Typed = ""
    instincts: Annotated[dict[str, Typed], FieldEach(INSTINCTS)] = {}
    skills: Annotated[dict[str, Typed], FieldEach(SKILLS)] = {}
    keep_picks: tuple[Typed, ...] = ()
    components: tuple[Typed, ...] = ()
    earned_xp: Typed = ""
    # A purchase holds the resulting figure, such as "sneak=4", so a double click buys once.
    rank: Typed = ""
    keep: Typed = ""
    talent: Typed = ""
    choice: Typed | None = None
    # A picked Talent's position and key. Both must match, or a second click would drop the next Talent too.
    held: Typed = ""
    # Gear, by its key. For a picked Talent, `drop` is only a button.
    take: Typed = ""
    hold: Typed | None = None
    drop: Typed | None = None
    weapon: Typed = ""
    damage_type: Typed | None = None


def change_from(form: StepForm, build: Build, book: Book) -> Fields:
    """The fields of the build that a form changes, with their new values."""
    if form.do not in _CHANGES:
        refuse("invalid", "That form is out of date. Reload the page and try again.")
    return _CHANGES[form.do](form, build, book)


def _concept(form: StepForm, build: Build, book: Book) -> Fields:
    return {"name": form.name, "personal_items": [line for line in form.personal_items.splitlines() if line.strip()]}


def _spread(form: StepForm, build: Build, book: Book) -> Fields:
    if build.method != "preset":
        refuse("spread_unused", "This character is now built by XP alone, so it takes no spread.")
    return {"spread": build.spread | form.skills}


def _ranks(form: StepForm, build: Build, book: Book) -> Fields:
    return {"ranks": build.ranks | form.skills, "spread": build.spread if build.method == "preset" else {}}


def _purchase(form: StepForm, build: Build, book: Book) -> Fields:
    field = "keeps" if form.keep else "ranks"
    target, _, figure = (form.keep or form.rank).partition("=")
    return {field: getattr(build, field) | {target: figure}}


def _take_talent(form: StepForm, build: Build, book: Book) -> Fields:
    if (talent := book.talents.get(form.talent)) is None:
        refuse("unknown_talent", "That Talent is no longer on offer.")
    if refusal := drafting.check_next_talent(build, character_from(build, book), talent, book):
        raise Refused(refusal)
    return {"talents": [*build.talents, {"talent": talent.key, "choice": form.choice or None}]}


def _held_talent(form: StepForm, build: Build, book: Book) -> Fields:
    """Give a picked Talent a new choice, or drop it."""
    talents: list[Any] = list(build.talents)
    for at, pick in enumerate(build.talents):
        if form.held == f"{at}-{pick.talent}":
            talents[at : at + 1] = [{"talent": pick.talent, "choice": form.choice}] if form.drop is None else []
    return {"talents": talents}


def _gear(form: StepForm, build: Build, book: Book) -> Fields:
    if form.drop is not None:
        return drafting.without_item(build, form.drop)
    if form.hold is not None:
        return {"weapons": sorted(build.weapons, key=lambda key: key != form.hold)}
    if (item := book.items.get(form.take)) is None:
        refuse("unknown_gear", "That item is no longer on offer.")
    if refusal := drafting.check_next_item(build, item):
        raise Refused(refusal)
    return drafting.with_item(build, item)


_CHANGES: dict[str, Callable[[StepForm, Build, Book], Fields]] = {
    "nothing": lambda form, build, book: {},
    "concept": _concept,
    "species": lambda form, build, book: form.model_dump(include={"species", "size"}, exclude_unset=True),
    "instincts": lambda form, build, book: {"instincts": build.instincts | form.instincts},
    "method": lambda form, build, book: form.model_dump(include={"method"}, exclude_unset=True),
    "spread": _spread,
    "ranks": _ranks,
    "keep_picks": lambda form, build, book: {"keep_picks": form.keep_picks},
    "purchase": _purchase,
    "take_talent": _take_talent,
    "held_talent": _held_talent,
    "components": lambda form, build, book: {"components": form.components},
    "drop_spell": lambda form, build, book: {"spells": [one for one in build.spells if one.name != form.name]},
    "gear": _gear,
    "damage_type": lambda form, build, book: {"damage_types": {**build.damage_types, form.weapon: form.damage_type}},
    "earned_xp": lambda form, build, book: {"earned_xp": form.earned_xp or 0},
}
