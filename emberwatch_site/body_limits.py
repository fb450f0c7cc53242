"""How large a request's body may be, by its route."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from common import limits
from common.failures import Failure, failure

_LISTS = (limits.TALENTS_FILE, limits.PACK)
# The routes that take a file, each of which checks the file itself against these limits.
FILE_ROUTES: dict[str, tuple[limits.Size, ...]] = {
    "sheets:import": (limits.CHARACTER_FILE,),
    "api:import_file": (limits.CHARACTER_FILE,),
    "emberfall:import": (limits.CHARACTER_FILE,),
    "api:import_party": (limits.CHARACTER_FILE,),
    "sheets:portrait": (limits.PORTRAIT,),
    # An address resolves to the name of its first method.
    "api:read_portrait": (limits.PORTRAIT,),
    "compendium:import": _LISTS,
    "api:import_talents": _LISTS,
    "encounters:import_stat_blocks": _LISTS,
    "api:import_stat_blocks": _LISTS,
}
# A note's form sends it twice, as it was and as it is, and one letter can take twelve bytes.
_BYTES_PER_LETTER = 24


def too_large(request: HttpRequest) -> Failure | None:
    """Return a 413 Failure if the request's declared length is past its route's limit. The body is not read."""
    length = int(request.META.get("CONTENT_LENGTH") or 0)
    most = max(limits.REQUEST.most_bytes, limits.PASSAGE.most * _BYTES_PER_LETTER)
    if length <= min(most, settings.DATA_UPLOAD_MAX_MEMORY_SIZE):
        return None
    try:
        files = FILE_ROUTES.get(resolve(request.path_info).view_name)
    except Resolver404:
        files = None
    if files and length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return None
    return failure(413, "too_large", " ".join(limit.refusal.message for limit in files or [limits.REQUEST]))
