"""Moves all that a guest has to the account that they sign in to, whichever app it belongs to."""

from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import BooleanField, ForeignKey, ForeignObjectRel, Model, UniqueConstraint

from accounts.models import User


def references_to(model: type[Model]) -> Iterator["ForeignKey[Any, Any]"]:
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and isinstance(relation.field, ForeignKey):
            yield relation.field


def unique_sets(reference: "ForeignKey[Any, Any]") -> list[tuple[str, ...]]:
    """List each group of fields that includes this foreign key and must be unique together."""
    meta = reference.model._meta
    groups = [each.fields for each in meta.constraints if isinstance(each, UniqueConstraint)]
    groups += [*meta.unique_together, *([(reference.name,)] if reference.unique else [])]
    return [tuple(group) for group in groups if reference.name in group]


@transaction.atomic
def absorb(guest: User, account: User) -> None:
    # The lock keeps the guest's other tabs from adding a row that the deletion would then take with it.
    if locked := User.objects.select_for_update().filter(pk=guest.pk, is_guest=True).first():
        _replace(locked, account)


def _replace(old: Model, new: Model) -> None:
    for reference in references_to(type(old)):
        rows = reference.model._base_manager.filter(**{reference.name: old})
        if groups := unique_sets(reference):
            for row in rows:
                setattr(row, reference.name, new)
                _settle(row, groups)
        else:
            rows.update(**{reference.name: new})
    old.delete()


def _settle(row: Model, groups: list[tuple[str, ...]]) -> None:
    """Save a row that has moved to the account, resolving any clash with a row that the account already has.

    A row with content of its own has a `make_distinct` method, and both are kept. Any other is a mere link, such as a
    campaign membership: the two become one, with every flag that either had.
    """
    while (twin := _twin(row, groups)) and hasattr(row, "make_distinct"):
        row.make_distinct()
    if twin is None:
        row.save()
        return
    for field in row._meta.fields:
        if isinstance(field, BooleanField) and getattr(row, field.name):
            setattr(twin, field.name, True)
    twin.save()
    _replace(row, twin)


def _twin(row: Model, groups: list[tuple[str, ...]]) -> Model | None:
    others = type(row)._base_manager.exclude(pk=row.pk)
    twins = (others.filter(**{name: row.serializable_value(name) for name in group}).first() for group in groups)
    return next(filter(None, twins), None)
