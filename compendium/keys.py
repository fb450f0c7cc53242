import hashlib
import unicodedata

from django.utils.text import slugify

# Leaves room for a number after it.
_LONGEST = 190
# The API's /talents/import would hide an entry with that key.
_STAND_INS = {"import": "import-1"}


def key_for(name: str) -> str:
    """The name's slug. Other scripts keep their letters, which a plain slug would drop."""
    latin = all("LATIN" in unicodedata.name(letter, "") for letter in name if letter.isalpha())
    slug = (latin and slugify(name)) or slugify(name, allow_unicode=True)
    key = slug[:_LONGEST].strip("-_") or hashlib.sha256(name.encode()).hexdigest()[:12]
    return _STAND_INS.get(key, key)


def name_from(key: str) -> str:
    """A stand-in for the name of an entry that is not at hand."""
    return key.replace("-", " ").title()


def folded(text: str) -> str:
    """For searching and sorting: "Café’s" and "cafe's" are the same."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
