"""Reading a tale's file, and finding what is wrong with it."""

import tomllib
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from importlib.resources import files
from itertools import chain

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.emberfall.creation import READY_MADE
from rules.emberfall.definitions import NUMBERS
from rules.emberfall.enemies import MAX_FOES, STARTER_ENEMIES
from rules.emberfall.gear import GEAR, SLOTS
from rules.emberfall.powers import STARTER_SKILLS
from rules.emberfall.tales.format import Choice, Gifts, Tale, TaleScene
from rules.frozen import frozen
from rules.values import Refusal, Refused, refuse

MOST_NAMED = 20
# An author's commonest slips, by pydantic's error type.
PLAINLY = frozen(
    {
        "missing": "this is missing",
        "extra_forbidden": "a tale has no such field here",
        "string_too_short": "this cannot be blank",
        "string_pattern_mismatch": "a key is up to 40 of the small letters a to z, digits and hyphens",
    }
)
CARRIED = frozenset(key for key, item in GEAR.items() if item.kind != "service")


def read_tale(text: str) -> Tale:
    """Parse and check a tale. A refusal names each problem with its place."""
    try:
        tale = Tale.model_validate(tomllib.loads(text))
    except ValidationError as error:
        problems = [f"{_place(each['loc'])}: {_plainly(each)}." for each in error.errors()]
    except RecursionError:
        refuse("damaged", "The tale’s brackets are nested too deeply.")
    except ValueError as error:
        refuse("damaged", f"The tale is not valid TOML: {error}.")
    else:
        if not (problems := list(problems_in(tale))):
            return tale
    raise Refused(*(Refusal("bad_tale", problem) for problem in problems[:MOST_NAMED]))


def _plainly(error: ErrorDetails) -> str:
    if error["type"] == "literal_error" and isinstance(error["input"], str):
        return f"“{error['input'][:40]}” is unknown. Use {error['ctx']['expected']}"
    return PLAINLY.get(error["type"], error["msg"].replace("Input should", "this should"))


def _place(path: Iterable[str | int]) -> str:
    return "At " + " > ".join(str(part + 1 if isinstance(part, int) else part)[:40] for part in path if part != "[key]")


def problems_in(tale: Tale) -> Iterator[str]:
    yield from _unknown("The start", "scene", [tale.start], tale.scenes)
    wearable = [key for key, item in GEAR.items() if item.kind in SLOTS]
    for key, gear in tale.gear.items():
        yield from _unknown(f"Gear “{key}”", "weapon, armour or shield", [gear.base], wearable)
        if bool(gear.bane) != bool(gear.bane_of):
            yield f"Gear “{key}” needs both `bane` and `bane_of`, or neither."
    for key, scene in tale.scenes.items():
        yield from _scene_problems(tale, f"Scene “{key}”", scene)
    reached = _spread({tale.start}, _links(tale, lambda choice: True))
    sure = _links(tale, lambda choice: choice.always_open)
    before = {key: {other for other, links in sure.items() if key in links} for key in tale.scenes}
    finishing = _spread({key for key, scene in tale.scenes.items() if scene.ending}, before)
    for key in tale.scenes:
        if key not in reached and tale.start in tale.scenes:
            yield f"Scene “{key}” is unreachable."
        if key not in finishing:
            yield f"Scene “{key}” is a dead end: no choice that is always open leads on to an ending."


def _unknown(place: str, what: str, keys: Iterable[str | None], known: Container[str]) -> Iterator[str]:
    return (f"{place} names an unknown {what}, “{key}”." for key in keys if key and key not in known)


def _gift_problems(tale: Tale, place: str, gives: Gifts) -> Iterator[str]:
    yield from _unknown(place, "item", gives.items, CARRIED)
    yield from _unknown(place, "skill", [gives.skill], STARTER_SKILLS)
    yield from _unknown(place, "piece of gear", [gives.gear], tale.gear)
    yield from _unknown(place, "deed", [gives.deed], tale.deeds)
    yield from _unknown(place, "companion", [gives.companion], READY_MADE)


def _scene_problems(tale: Tale, place: str, scene: TaleScene) -> Iterator[str]:
    yield from _gift_problems(tale, place, scene.gives)
    if scene.ending and scene.choices:
        yield f"{place} is an ending, so it cannot have choices."
    for number, choice in enumerate(scene.choices, 1):
        yield from _choice_problems(tale, f"{place}, choice {number},", choice)


def _choice_problems(tale: Tale, place: str, choice: Choice) -> Iterator[str]:
    yield from _unknown(place, "scene", [*choice.leads_to, choice.needs.scene], tale.scenes)
    yield from _gift_problems(tale, place, choice.gives)
    yield from _unknown(place, "enemy", chain(choice.fight, *choice.reinforcements), {*STARTER_ENEMIES, *tale.enemies})
    yield from _unknown(place, "item", [choice.needs.item], {*CARRIED, *tale.gear})
    yield from _unknown(place, "deed", [choice.needs.deed], tale.deeds)
    if choice.test and choice.fight:
        yield f"{place} has both a test and a fight."
    if bool(choice.test or choice.fight) != bool(choice.otherwise):
        yield f"{place} must have `otherwise` if it has a test or a fight, and only then."
    if (choice.fled or choice.reinforcements) and not choice.fight:
        yield f"{place} has `{'fled' if choice.fled else 'reinforcements'}` but no fight."
    if any(sum(choice.enemies(size).values()) > MAX_FOES for size in range(1, NUMBERS.party_size + 1)):
        yield f"{place} has more than {MAX_FOES} enemies."


def _links(tale: Tale, counts: Callable[[Choice], bool]) -> dict[str, set[str]]:
    return {
        key: {to for choice in scene.choices if counts(choice) for to in choice.leads_to}
        for key, scene in tale.scenes.items()
    }


def _spread(found: set[str], links: Mapping[str, set[str]]) -> set[str]:
    """Return these scenes and all that the links lead to from them."""
    newest = found
    while newest := {to for key in newest for to in links.get(key, ())} - found:
        found = found | newest
    return found


TALES: Mapping[str, Tale] = frozen(
    {
        key: Tale.model_validate(
            tomllib.loads((files("rules.emberfall") / "data" / "tales" / f"{key}.toml").read_text("utf-8"))
        )
        for key in ("the-bell-at-lowwater", "the-widows-bees", "the-toll-on-crake-bridge")
    }
)
