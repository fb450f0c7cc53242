"""Random damage to text, to JSON and to the parts of a zip file."""

import io
import json
import re
from copy import deepcopy
from zipfile import ZIP_DEFLATED, ZipFile

ODD_NUMBERS = [-1, 0, 1, 2, 3, 7, 11, 61, 999, 10**6, -(10**6), 2**63, 10**400, 1.5, float("nan")]
ODD_TEXTS = ["", " ", "\0", "\ud800", "<b>", "=1+1", "{0}", "%s", "#x", "Requires:", "\u202e", "\u00ad", "é" * 300]
ODD_VALUES = [None, True, [], {}, [[]], [None], {"": 1}, *ODD_NUMBERS, *ODD_TEXTS]
MARKS = [*'\n\r\t,;|"*_`[]>', "-\n", "\n# ", "\n- ", "\n1. ", "---", "\x1b[32m", "&amp;", " or ", "+1D to ", "²"]
# Long enough that a cost which grows with the square of the input passes the limit on time.
SWOLLEN = 90_000


def damaged_text(text, rng):
    start = rng.randrange(len(text) + 1)
    end = start + rng.choice([0, 0, 1, 5, 80])
    if rng.random() < 0.1 and (number := re.compile(r"\d+").search(text, start)):
        return text[: number.start()] + str(rng.choice(ODD_NUMBERS)) + text[number.end() :]
    elsewhere = text[rng.randrange(len(text) + 1) :][: rng.randrange(120)]
    return text[:start] + rng.choice(["", elsewhere, rng.choice(MARKS), rng.choice(ODD_TEXTS)]) + text[end:]


def swollen(text, rng):
    """Repeat one small piece of the text, or one mark, until it is very long."""
    start = rng.randrange(len(text) + 1)
    piece = rng.choice([text[start:][: rng.choice([1, 2, 5, 20, 100])], rng.choice(MARKS)]) or " "
    return text[:start] + piece * (SWOLLEN // len(piece)) + text[start:]


def damaged_bytes(text, rng):
    for _ in range(rng.choice([1, 1, 2, 5, 30])):
        text = damaged_text(text, rng)
    text = swollen(text, rng) if rng.random() < 0.03 else text
    return text.encode(rng.choice(["utf-8"] * 8 + ["utf-16", "cp1252"]), errors="replace")


def _places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


def damage_tree(tree, rng):
    """Damage a parsed JSON file in place, at random.

    Most often it changes a value wherever it stands, so that the file still adds up and gets further in.
    """
    if not (places := list(_places(tree))):
        return
    node, key = rng.choice(places)
    was, donor, donor_key = node[key], *rng.choice(places)
    alike = [other[key] for other, name in places if name == key]
    kind = ODD_NUMBERS if isinstance(was, int) else ODD_TEXTS
    value = deepcopy(rng.choice([rng.choice(ODD_VALUES), rng.choice(kind), rng.choice(alike), donor[donor_key]]))
    match rng.randrange(6):
        case 0:
            del node[key]
        case 1 if isinstance(node, list):
            node[key:key] = [value] * rng.choice([1] * 9 + [SWOLLEN // len(json.dumps(value))])
        case 1:
            node[key] = value
        case _:
            for other in [other for other, name in places if name == key and other[name] == was]:
                other[key] = deepcopy(value)


def damaged_json(text, rng):
    if rng.random() < 0.05:
        return damaged_bytes(text, rng)
    tree = json.loads(text)
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        damage_tree(tree, rng)
    return json.dumps(tree).encode()


def damaged_json_lines(text, rng):
    lines = text.encode().splitlines()
    at = rng.randrange(len(lines))
    lines[at] = damaged_json(lines[at].decode(), rng)
    return b"\n".join(lines)


def damaged_zip(data, rng):
    """Damage one part of a zip file, keeping its checksums right, or now and then a byte of the archive itself."""
    if rng.random() < 0.1:
        at = rng.randrange(len(data))
        return data[:at] + rng.randbytes(1) + data[at + 1 :]
    written = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as original, ZipFile(written, "w", ZIP_DEFLATED) as archive:
        parts = original.infolist()
        (chosen,) = rng.choices(parts, [min(part.file_size, 2000) for part in parts])
        damage = {"json": damaged_json, "jsonl": damaged_json_lines}.get(chosen.filename.split(".")[-1], damaged_bytes)
        for part in parts:
            content = original.read(part)
            archive.writestr(part.filename, damage(content.decode(), rng) if part is chosen else content)
    return written.getvalue()
