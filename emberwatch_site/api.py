"""The root of the JSON API. Each app's router spells its own full paths."""

import json
from typing import Any, NoReturn

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from ninja import errors
from ninja.parser import Parser

from accounts.tokens import BearerToken
from emberwatch_site.failures import failure_of
from emberwatch_site.openapi import Api
from rules.values import Refusal, Refused

DESCRIPTION = """Whatever a page can do, a script can. Make a token under **Account**, or with `emberwatch token NAME`.

Every refusal is `{"problems": [{"code": "...", "message": "..."}]}`, and changes nothing.
"""


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


class JsonParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        try:
            return json.loads(request.body, parse_constant=_refuse_constant)
        except json.JSONDecodeError as error:
            reason = f"see line {error.lineno}, column {error.colno}"
        except RecursionError:
            reason = "it is nested too deeply"
        except UnicodeDecodeError:
            reason = "it is not UTF-8 text"
        except ValueError:
            reason = "it holds a number that cannot be read"
        raise Refused(Refusal("malformed", f"The request’s body is not valid JSON: {reason}."))


api = Api(
    title="Emberwatch API",
    version="1",
    description=DESCRIPTION,
    urls_namespace="api",
    auth=BearerToken(),
    parser=JsonParser(),
)


def answer_failure(request: HttpRequest, error: Any) -> HttpResponse:
    if failure := failure_of(error):
        return failure.as_json()
    raise error


# ninja has handlers of its own for all of these, in another shape.
for kind in (Exception, Http404, PermissionDenied, errors.HttpError, errors.ValidationError):
    api.add_exception_handler(kind, answer_failure)

for app in (
    "accounts",
    "characters",
    "campaigns.discord",
    "live",
    "compendium",
    "dice",
    "spells",
    "party",
    "emberfall",
):
    api.add_router("", f"{app}.api.router")
