"""What a caster chooses about Vigor, Influence and Temper. One casting makes each choice once, for all its targets."""

from collections.abc import Mapping, Sequence
from typing import Literal

from rules.emberwatch.combat.conditions import CONDITIONS, Aspect, misfit
from rules.frozen import frozen
from rules.values import Refusal, Value

# By Effect, each choice with its name. The first helps and the second harms.
CHOICES = frozen(
    {
        "vigor": {
            "fortified": "Fortified",
            "weakened": "Weakened",
            "cure": "Cure",
            "exhausted": "Exhausted",
            "infected": "Infected",
        },
        "influence": {"inspired": "Inspired", "shaken": "Shaken"},
        "temper": {"reinforce": "Reinforce", "weaken": "Weaken"},
    }
)
# The choices that raise or lower one thing, with the thing that they take if none is named.
USUAL_ASPECTS = frozen({"fortified": "soak", "weakened": "soak", "inspired": "resolve", "shaken": "resolve"})


def aspects_of(effect: str) -> Mapping[str, str]:
    """Return the aspects, such as Soak or a skill, that this Effect can raise or lower, with their names."""
    kind = CONDITIONS.get(next(iter(CHOICES[effect])))
    return kind.aspects if kind else {}


class Intent(Value):
    """The caster's choices for Vigor, Influence and Temper. Any left open at casting are made by the first send."""

    vigor: Literal["fortified", "weakened", "cure", "exhausted", "infected"] | None = None
    vigor_aspect: Aspect | None = None
    influence: Literal["inspired", "shaken"] | None = None
    influence_aspect: Aspect | None = None
    temper: Literal["reinforce", "weaken"] | None = None

    def open_for(self, effects: Sequence[str]) -> list[str]:
        """List the Effects among `effects` whose choice has yet to be made."""
        return [effect for effect in CHOICES if effect in effects and getattr(self, effect) is None]

    def narrowed_to(self, effects: Sequence[str]) -> "Intent | Refusal":
        """Return a copy with only the choices for these Effects, and a default aspect for any that lacks one."""
        kept = {}
        for effect in CHOICES:
            if effect in effects and (choice := getattr(self, effect)):
                kept[effect] = choice
                if choice in USUAL_ASPECTS:
                    aspect = kept[f"{effect}_aspect"] = getattr(self, f"{effect}_aspect") or USUAL_ASPECTS[choice]
                    if reason := misfit(choice, 1, aspect):
                        return Refusal("bad_aspect", f"{reason}.")
        return Intent.model_validate(kept)

    def fixed_by(self, sent: "Intent", effects: Sequence[str], *, hostile: bool) -> "Intent | Refusal":
        """Fill in the open choices from those `sent`, or refuse if the two conflict.

        A choice that is still open takes the harmful option if `hostile`, and the helpful one otherwise.
        """
        fields = {}
        for name in Intent.model_fields:
            effect = name.removesuffix("_aspect")
            made, asked = getattr(self, name), getattr(sent, name)
            if made and asked and made != asked:
                chosen = CHOICES[effect][getattr(self, effect)]
                message = f"This {effect.title()} has been chosen already ({chosen}), and is the same for every target."
                return Refusal("choice_made", message)
            fields[name] = made or asked or (list(CHOICES[name])[hostile] if name in CHOICES else None)
        return Intent.model_validate(fields).narrowed_to(effects)
