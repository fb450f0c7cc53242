"""The API route for the compendium's fixed reference lists."""

from typing import Literal

from django.http import HttpRequest
from ninja import Router

from compendium.reference import SECTIONS, Article, look_up
from compendium.search import Query
from rules.values import Line

router = Router()


@router.get("/compendium/{section}", response=list[Article], auth=None)
def search_section(
    request: HttpRequest, section: Literal["rules", "skills", "conditions", "components"], q: Line = "", type: Line = ""
) -> list[Article]:
    return look_up(SECTIONS[section], Query(q=q, type=type))
