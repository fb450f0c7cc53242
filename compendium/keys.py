"""Keys for Talents and gear, made from their names, and text folded for searching."""

import hashlib
import re
import unicodedata

from django.utils.text import slugify

from rules.emberwatch.talents.prerequisites import guessed_name

# The longest key, which leaves room to add a number.
_LONGEST = 190
# The API's /talents/import would hide an entry with that key.
_STAND_INS = {"import": "import-1"}


def key_for(name: str) -> str:
    """Make a key from a name: its slug. Non-Latin scripts keep their letters, which a plain slug would drop."""
    latin = all("LATIN" in unicodedata.name(letter, "") for letter in name if letter.isalpha())
    slug = (latin and slugify(name)) or slugify(name, allow_unicode=True)
    key = slug[:_LONGEST].strip("-_") or hashlib.sha256(name.encode()).hexdigest()[:12]
    return _STAND_INS.get(key, key)


def name_from(key: str) -> str:
    """Guess a name from a key, for an entry that cannot be loaded."""
    return guessed_name(key)


def folded(text: str) -> str:
    """Fold case, accents and apostrophes for searching and sorting, so that "Café’s" equals "cafes"."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "").replace("'", ""))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def in_order(name: str) -> str:
    """A key for sorting folded names, by which "Rank 2" comes before "Rank 10"."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name)
