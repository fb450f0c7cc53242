"""The four concept questions. They share one form, but each is saved only if it was edited there."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple
from zlib import crc32

from characters import prose
from characters.access import Seat
from common.forms import FieldEach, Typed
from rules.values import Value


class Answer(NamedTuple):
    name: str
    question: prose.ProseField
    text: str
    # The revision and the text that the page was showing.
    seen: str
    # What was saved elsewhere, if that clashes with `text`.
    rival: str | None


class ConceptForm(Value):
    """The posted concept answers, each with the revision and fingerprint that its page showed (`Answer.seen`)."""

    texts: Annotated[dict[str, Typed], FieldEach(prose.CONCEPT)] = {}
    seen: Annotated[dict[str, Typed], FieldEach(prose.CONCEPT, "{}_seen")] = {}


def _fingerprint(text: str) -> str:
    return str(crc32(text.replace("\r\n", "\n").encode(errors="replace")))


def answers(seat: Seat, clashes: Mapping[str, str]) -> list[Answer]:
    saved = prose.readable(seat)
    return [
        Answer(
            name,
            question,
            clashes.get(name, saved[name].text),
            f"{saved[name].revision}-{_fingerprint(saved[name].text)}",
            saved[name].text if name in clashes else None,
        )
        for name, question in prose.CONCEPT.items()
    ]


def save_answers(seat: Seat, form: ConceptForm) -> dict[str, str]:
    """Save the edited concept answers, and return those that clashed with a change made elsewhere."""
    clashes = {}
    for name, text in form.texts.items():
        revision, _, fingerprint = form.seen.get(name, "").partition("-")
        if _fingerprint(text) == fingerprint:
            continue
        try:
            prose.save(seat, name, text, int(revision[:9]) if revision.isdecimal() else 0)
        except prose.StaleEdit:
            clashes[name] = text
    return clashes
