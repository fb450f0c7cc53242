"""The “Aim it at” checkbox, which the roll drawer and the casting drawer share."""

from django.http import QueryDict

from common.forms import Typed, value_from
from rules.values import Value


class Aiming(Value):
    aimed: Typed = "no"


def is_aimed(form: QueryDict) -> bool:
    return value_from(Aiming, form).aimed == "yes"
