"""The parts of an address that name a kind of entry or a section of the compendium."""

from django.urls import register_converter
from django.urls.converters import StringConverter

from compendium.kinds import KINDS
from compendium.reference import SECTIONS


class KindConverter(StringConverter):
    regex = "|".join(KINDS)


class SectionConverter(StringConverter):
    regex = "|".join(SECTIONS)


register_converter(KindConverter, "kind")
register_converter(SectionConverter, "section")
