"""File downloads, with safe file names."""

import re
import unicodedata

from django.http import HttpResponse
from django.utils.http import content_disposition_header

LONGEST_STEM = 60


def file_stem(title: str) -> str:
    """Make a file name from a title, dropping what some system does not allow in one."""
    printable = "".join(" " if unicodedata.category(letter) in ("Cc", "Cf") else letter for letter in title)
    return " ".join(re.sub(r'[\\/:*?"<>|]', " ", printable)[:LONGEST_STEM].split()).strip(". ") or "Unnamed"


def download(content: bytes | str, title: str, suffix: str, content_type: str, *, inline: bool = False) -> HttpResponse:
    disposition = content_disposition_header(not inline, f"{file_stem(title)}.{suffix}")
    headers = {"Content-Disposition": disposition or "", "Cache-Control": "no-store"}
    return HttpResponse(content, content_type=content_type, headers=headers)
