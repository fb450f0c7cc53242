"""Maps each way that a request can fail to a status and sentences, for the API and the pages alike."""

import errno
import logging
from dataclasses import dataclass, field

import ninja.errors
import pydantic
from django.core.exceptions import BadRequest, PermissionDenied, RequestDataTooBig, SuspiciousOperation
from django.db import DataError, IntegrityError, InterfaceError, OperationalError
from django.http import Http404, JsonResponse
from django.http.multipartparser import MultiPartParserError

from common.limits import TooLarge, TooOften
from common.problems import refusals_from, refusals_from_details
from rules.values import Refusal, Refused

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Failure:
    status: int
    refusals: tuple[Refusal, ...]
    headers: dict[str, str] = field(default_factory=dict)

    @property
    def message(self) -> str:
        return " ".join(refusal.message for refusal in self.refusals)

    def as_json(self) -> JsonResponse:
        problems = [{"code": refusal.code, "message": refusal.message} for refusal in self.refusals]
        return JsonResponse({"problems": problems}, status=self.status, headers=self.headers)


def failure(status: int, code: str, message: str, **headers: str) -> Failure:
    return Failure(status, (Refusal(code, message),), {k.replace("_", "-"): v for k, v in headers.items()})


NO_TOKEN = failure(401, "unauthorized", "Send a valid API token as “Authorization: Bearer”.", WWW_Authenticate="Bearer")
NOT_FOUND = failure(404, "not_found", "That does not exist, or you may not see it.")
WRONG_METHOD = failure(405, "wrong_method", "That route does not take that method.")
NUL_IN_ADDRESS = failure(422, "malformed", "The address holds a NUL character, which cannot be stored.")
NUL_IN_FIELD = failure(422, "malformed", "A field holds a NUL character, which cannot be stored. Nothing was changed.")
TOO_LARGE = failure(413, "too_large", "That is larger than anything this server takes.")
JUST_DELETED = failure(404, "not_found", "Something that this needs was deleted a moment ago, so nothing was changed.")
MALFORMED = failure(422, "malformed", "The request is malformed, and nothing was changed.")
BROKEN = failure(500, "server_error", "The server met an error. Try again in a moment.")
DATABASE_DOWN = failure(
    503,
    "database_down",
    "The database is not answering. Try again in a moment; nothing saved is lost.",
    Retry_After="5",
)
DISK_FULL = failure(507, "disk_full", "The server’s disk is full, so that was not saved. Tell whoever runs the server.")


def failure_of(error: BaseException) -> Failure | None:
    """Return the Failure that an exception means, or None for an unexpected one, which is a bug."""
    match error:
        case TooLarge():
            return Failure(413, error.refusals)
        case TooOften():
            return too_often(error)
        case Refused():
            return Failure(422, error.refusals)
        case pydantic.ValidationError():
            return Failure(422, tuple(refusals_from(error)))
        case ninja.errors.ValidationError():
            details = [{**detail, "loc": _without_source(detail["loc"])} for detail in error.errors]
            return Failure(422, tuple(refusals_from_details(details, "The request’s body")))
        case ninja.errors.AuthenticationError():
            return NO_TOKEN
        case ninja.errors.HttpError():
            # ninja wraps whatever goes wrong as it reads a body.
            cause = failure_of(error.__cause__) if error.__cause__ else None
            return cause or failure(error.status_code, "refused", str(error))
        case PermissionDenied():
            return failure(403, "forbidden", str(error) or "You may not do that.")
        case Http404():
            return NOT_FOUND
        case RequestDataTooBig():
            return TOO_LARGE
        case BadRequest() | SuspiciousOperation() | MultiPartParserError():
            return MALFORMED
        case DataError() if "NUL" in str(error):
            # Text is checked before it is saved, but PostgreSQL will not even look up a key that holds one.
            return NUL_IN_FIELD
        case IntegrityError() if _code_of(error) in ("SQLITE_CONSTRAINT_FOREIGNKEY", "23503"):
            return JUST_DELETED
        case OperationalError() | InterfaceError() | OSError():
            return _outage(error)
    return None


def too_often(error: TooOften) -> Failure:
    return Failure(429, error.refusals, {"Retry-After": str(error.retry_after)})


def _without_source(location: tuple[str | int, ...]) -> tuple[str | int, ...]:
    """Strip ninja's prefix from an error's path: where it looked and, for a body, the name of the route's parameter."""
    return location[2:] if location[0] == "body" else location[1:]


def _code_of(error: Exception) -> str | None:
    """The database's own name or number for an error."""
    return getattr(error.__cause__, "sqlite_errorname", None) or getattr(error.__cause__, "sqlstate", None)


def _outage(error: Exception) -> Failure | None:
    if isinstance(error, OSError):
        outage = DISK_FULL if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) else None
    else:
        code = _code_of(error)
        outage = (
            DISK_FULL
            if code in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100")
            else DATABASE_DOWN
        )
    if outage:
        log.error("%s: %s", type(error).__name__, error)
    return outage
