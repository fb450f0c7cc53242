"""Finds the bonuses that a description states plainly. They are only ever offered, never applied unasked."""

import re
from collections.abc import Iterator, Mapping

from rules.emberwatch.definitions import CORE_SKILLS, DAMAGE_TYPES, MAGIC_SKILLS, MARTIAL_SKILLS
from rules.emberwatch.modifiers import Modifier
from rules.emberwatch.talents.talent import Talent

MAX_SUGGESTIONS = 8
_LONGEST_SITUATION = 120


def _any_of(targets: Mapping[str, object], *more: str) -> str:
    return f"(?P<target>{'|'.join([*targets, *more])})"


_AMOUNT = r"(?<![\w+−–-])(?P<amount>[+−–-]\d{1,2})(?!\d) ?"
_EXTRA = r"(?P<amount>\+\d|(?:an|one|two|[12])(?= extra| additional)) (?:extra |additional )?"
_ON = r" (?:bonus )?(?:on|to|for|with|of) (?:all |your )?"
_FEET = r"(?:(?:ft\.?|feet|foot) )?(?:(?:to|of) )?(?:your )?"
_DAMAGE = _any_of(DAMAGE_TYPES, "cold")
_ROLLS = {
    "skill": [_any_of(CORE_SKILLS) + r"(?: (?:rolls?|checks?))?"],
    "attack": [rf"(?:an? )?(?:{_any_of(MARTIAL_SKILLS)} )?(?:attacks?|damage)(?: rolls?)?", "(?P<target>brawling)"],
    "control": [rf"(?:{_any_of(MAGIC_SKILLS)} )?control(?: rolls?)?"],
    "resources": [r"resources?(?: (?:rolls?|checks?))?"],
}
_WORDINGS = [
    ("soak", _AMOUNT + r"(?:to )?(?:your )?(?:max(?:imum)? )?soak(?: box(?:es)?)?(?! (?:rolls?|dice))"),
    ("hp", _AMOUNT + r"(?:to )?(?:your )?(?:max(?:imum)? )?(?:hp|hit points?)"),
    ("swim", _AMOUNT + _FEET + r"swim(?:ming)?(?: speed)?"),
    ("speed", _AMOUNT + _FEET + r"(?:movement )?speed"),
    ("jumps", _AMOUNT + _FEET + r"jump(?:s|ing| distances?)?"),
    ("resistance", _AMOUNT + _DAMAGE + " resistance"),
    ("resistance", _AMOUNT + rf"resistance (?:to|against) {_DAMAGE}(?: damage)?"),
    ("reactions", _EXTRA + r"reactions?(?: (?:per|each|a) round)?"),
    ("recovery_actions", _EXTRA + r"recovery actions?(?: (?:per|at each|each|a) rest)?"),
    *(
        (f"{roll}_{part}", _AMOUNT + wording)
        for roll, subjects in _ROLLS.items()
        for subject in subjects
        for part, unit in (("dice", "(?:d|dice|die)"), ("keep", "keep"))
        for wording in (f"{unit}(?:{_ON}| ){subject}", f"{subject} {unit}")
    ),
]
_PATTERNS = [(stat, re.compile(rf"(?<!\w){wording}\b", re.IGNORECASE | re.ASCII)) for stat, wording in _WORDINGS]
_NUMBERS = {"an": 1, "one": 1, "two": 2}
_MAY_STATE_ONE = re.compile(r"[+−–-]\d|extra|additional", re.IGNORECASE)
_SENTENCES = re.compile(r"(?<!\bft)[.!?;](?:\s|$)|\n")
_OPENING_CONDITION = re.compile(r"(?:when(?:ever)?|while|if|after|against|once per|during|until)\b[^,]*", re.IGNORECASE)
_CONDITION = re.compile(rf"{_OPENING_CONDITION.pattern}|(?:for|in|on|at|under\w*|as long|unless|only)\b", re.IGNORECASE)
# A bonus for someone else, or a passing gain, is not a modifier of this character's.
_NOT_OURS = re.compile(
    r"\b(?:all(?:y|ies)|foes?|enem(?:y|ies)|targets?|they) (?:\w+ ){0,4}(?:gains?|gets?|takes?|suffers?|has|have) $"
    r"|\b(?:(?:all(?:y|ie)|foe|enem(?:y|ie)|target|attacker)s?['’]s?|their|its) [^.]*$"
    r"|\b(?:regains?|heals?|restores?|recovers?|(?:give|grant)s? (?!you )(?:\w+ ){0,3}\w+) $",
    re.IGNORECASE,
)
# A modifier lasts, and has one size: it cannot say "until the end of the scene" or "per level".
_PASSING = re.compile(
    r"\b(?:until|temporar\w+|next (?:\w+ ){0,2}(?:turn|round|roll|attack|check|hit)|this (?:turn|round|scene)"
    r"|for (?:the (?:rest|scene|round|fight|turn)|\w+ (?:rounds?|turns?|scenes?|minutes?|hours?)))\b",
    re.IGNORECASE,
)
_SCALING = re.compile(r"(?:per|for (?:each|every)|(?:at )?(?:each|every)|times|×|x)\b", re.IGNORECASE)
_SKILL, _TYPE = "|".join(CORE_SKILLS), "|".join([*DAMAGE_TYPES, "cold"])
_AND = r"(?:,? and |, | & |/)"
# One bonus with several targets: "+1D to Sneak and Burglary", "+2 Fire and Ice Resistance".
_SEVERAL = re.compile(
    rf"([+−–-]\d{{1,2}} ?(?:(?:d|dice|die|keep)(?:{_ON}| )|resistance (?:to|against) )?)"
    rf"((?:{_SKILL}|{_TYPE})(?:{_AND}(?:{_SKILL}|{_TYPE})){{1,7}})\b( resistance| damage| rolls?| checks?)?",
    re.IGNORECASE,
)


def suggest_modifiers(talent: Talent) -> list[Modifier]:
    """Suggest modifiers from a Talent's description, leaving out any that it already has."""
    covered = {(modifier.stat, modifier.target) for modifier in talent.modifiers}
    stated = stated_modifiers(talent.description)
    return [each for each in stated if (each.stat, each.target) not in covered][:MAX_SUGGESTIONS]


def stated_modifiers(description: str) -> list[Modifier]:
    """The lasting bonuses that a description plainly gives to whoever has the Talent."""
    found: dict[Modifier, None] = {}
    for sentence in filter(_MAY_STATE_ONE.search, _SENTENCES.split(description)):
        for version in _with_one_target(sentence.strip()):
            found |= dict.fromkeys(_stated(version))
    return [*found]


def _with_one_target(sentence: str, depth: int = 2) -> Iterator[str]:
    """Split a sentence whose bonus has several targets into one sentence for each target."""
    if not (depth and (several := _SEVERAL.search(sentence))):
        yield sentence
        return
    for target in re.split(_AND, several[2]):
        one = f"{several[1]}{target}{several[3] or ''}"
        yield from _with_one_target(sentence[: several.start()] + one + sentence[several.end() :], depth - 1)


def _stated(sentence: str) -> Iterator[Modifier]:
    matches = [(match, stat) for stat, pattern in _PATTERNS for match in pattern.finditer(sentence)]
    # Of two matches that start at one place, keep the longer.
    longest = {match.start(): (match, stat) for match, stat in sorted(matches, key=lambda pair: pair[0].end())}
    for start, (match, stat) in sorted(longest.items())[:MAX_SUGGESTIONS]:
        word = match["amount"].lower()
        amount = _NUMBERS.get(word) or int(re.sub("[−–]", "-", word))
        if amount and not _NOT_OURS.search(sentence[max(0, start - 80) : start]):
            target = (match.groupdict().get("target") or "").lower().replace("cold", "ice")
            when = _situation(sentence, match)
            is_toggle = stat.endswith(("_dice", "_keep")) or stat == "resistance"
            if _SCALING.match(sentence[match.end() :].lstrip(" ,")) or (
                _PASSING.search(sentence) and not (is_toggle and when)
            ):
                continue
            if stat.endswith(("_dice", "_keep")) or _CONDITION.match(when):
                yield Modifier(stat=stat, amount=amount, target=target, when=when)
            else:  # "+6 Soak thanks to your hide" names no situation.
                yield Modifier(stat=stat, amount=amount, target=target)


def _situation(sentence: str, match: re.Match[str]) -> str:
    opening = _OPENING_CONDITION.match(sentence[: match.start()])
    closing = re.split(r",|\band\b|[(:]", sentence[match.end() :], maxsplit=1)[0].strip()
    words = [opening[0][0].lower() + opening[0][1:].strip() if opening else "", closing]
    return ", ".join(filter(None, words))[:_LONGEST_SITUATION]
