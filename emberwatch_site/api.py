"""The root of the JSON API. Each app's router spells its own full paths."""

import json
from typing import Any, NoReturn

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.datastructures import MultiValueDict
from ninja import errors
from ninja.parser import Parser

from accounts.tokens import BearerToken
from characters.retries import once_per_key
from common.failures import failure_of
from emberwatch_site.openapi import Api
from rules.values import Refusal, Refused

DESCRIPTION = """Whatever a page can do, a script can. Make a token under **Account**, or with `emberwatch token NAME`.

Every refusal is `{"problems": [{"code": "...", "message": "..."}]}`, and changes nothing.
A POST on a character that repeats an `Idempotency-Key` header changes nothing, and answers 200.
"""


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _read_json(body: bytes) -> Any:
    try:
        return json.loads(body, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        reason = f"see line {error.lineno}, column {error.colno}"
    except RecursionError:
        reason = "it is nested too deeply"
    except UnicodeDecodeError:
        reason = "it is not UTF-8 text"
    except ValueError:
        reason = "it holds a number that cannot be read"
    raise Refused(Refusal("malformed", f"The request’s body is not valid JSON: {reason}."))


class JsonParser(Parser):
    """A request parser that treats null, or an empty query value, as “not given”.

    Many clients cannot leave a field out.
    """

    def parse_body(self, request: HttpRequest) -> Any:
        body = _read_json(request.body)
        # In a PATCH, null clears a field.
        if request.method != "PATCH" and isinstance(body, dict):
            return {field: value for field, value in body.items() if value is not None}
        return body

    def parse_querydict(self, data: MultiValueDict[str, Any], list_fields: list[str], request: HttpRequest) -> Any:
        values = super().parse_querydict(data, list_fields, request)
        return {name: value for name, value in values.items() if value != ""}


api = Api(
    title="Emberwatch API",
    version="1",
    description=DESCRIPTION,
    urls_namespace="api",
    auth=BearerToken(),
    parser=JsonParser(),
)
api.add_decorator(once_per_key)


def answer_failure(request: HttpRequest, error: Any) -> HttpResponse:
    if failure := failure_of(error):
        return failure.as_json()
    raise error


# ninja has handlers of its own for all of these, in another shape.
for kind in (Exception, Http404, PermissionDenied, errors.HttpError, errors.ValidationError):
    api.add_exception_handler(kind, answer_failure)

# A fixed path, such as /characters/import, must come before /characters/ID: so `sheets` comes before `characters`.
for app in (
    "accounts",
    "emberwatch_site.account",
    "sheets",
    "characters",
    "play",
    "campaigns.discord",
    "live",
    "compendium",
    "dice",
    "spells",
    "encounters",
    "party",
    "emberfall",
):
    api.add_router("", f"{app}.api.router")
