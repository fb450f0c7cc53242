from typing import Annotated

from django.http import HttpRequest
from ninja import Router, Status
from pydantic import BaseModel, Field, RootModel

from accounts.access import current_user
from campaigns.access import gm_of, member_of
from compendium.api.files import RAW_BODY, ImportUndone
from compendium.importing import Format
from compendium.reading import Options, Remark
from encounters import importing, saved_blocks
from encounters.api import downloads, forecasts, prepared
from encounters.loading import LoadedFight
from encounters.models import SavedBlock
from encounters.writing import give_order
from rules.emberwatch.combat.board import Board
from rules.emberwatch.combat.engine import AnyOrder
from rules.emberwatch.combat.reference import REFERENCE, Reference
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.emberwatch.dice.roll_plans import INITIATIVE_PAIRINGS, Pairing
from rules.values import Value

router = Router(tags=["encounters"])
router.add_router("", downloads.router)
router.add_router("", forecasts.router)
router.add_router("", prepared.router)

ENCOUNTER = "/campaigns/{slug:campaign_id}/encounter"
BLOCKS = "/campaigns/{slug:campaign_id}/stat-blocks"


class EncounterOrder(RootModel[Annotated[AnyOrder, Field(discriminator="type")]]):
    pass


class OrderResult(Value):
    message: str
    # The `revision` with which the GM can undo this, until the next change.
    undo: int | None
    encounter: Board


class KeptBlock(StatBlock):
    id: str


def _kept(saved: SavedBlock) -> KeptBlock:
    return KeptBlock(id=saved.pk, **saved.data)


@router.get(ENCOUNTER, response=Board)
def read_encounter(request: HttpRequest, campaign_id: str) -> Board:
    """The fight as the caller may see it. With no fight, its stage is `setup`."""
    return LoadedFight(member_of(current_user(request), campaign_id)).board()


@router.post(ENCOUNTER + "/actions", response=OrderResult)
def change_encounter(request: HttpRequest, campaign_id: str, order: EncounterOrder) -> OrderResult:
    result = give_order(current_user(request), campaign_id, order.root)
    return OrderResult(message=result.message, undo=result.undo, encounter=result.fight.board())


@router.get(BLOCKS, response=list[KeptBlock])
def list_stat_blocks(request: HttpRequest, campaign_id: str) -> list[KeptBlock]:
    """List this campaign's stat blocks, followed by those of the other campaigns that the caller runs."""
    return [_kept(saved) for saved in saved_blocks.blocks_of(gm_of(current_user(request), campaign_id))]


@router.post(BLOCKS, response={201: KeptBlock})
def write_stat_block(request: HttpRequest, campaign_id: str, block: StatBlock) -> Status[KeptBlock]:
    return Status(201, _kept(saved_blocks.write(current_user(request), campaign_id, block)))


@router.put(BLOCKS + "/{slug:block_id}", response=KeptBlock)
def rewrite_stat_block(request: HttpRequest, campaign_id: str, block_id: str, block: StatBlock) -> KeptBlock:
    return _kept(saved_blocks.write(current_user(request), campaign_id, block, block_id))


@router.delete(BLOCKS + "/{slug:block_id}", response={204: None})
def delete_stat_block(request: HttpRequest, campaign_id: str, block_id: str) -> Status[None]:
    saved_blocks.delete(current_user(request), campaign_id, block_id)
    return Status(204, None)


@router.get("/initiative-pairings", response=dict[str, Pairing])
def list_initiative_pairings(request: HttpRequest) -> dict[str, Pairing]:
    return INITIATIVE_PAIRINGS


@router.get("/gm-reference", response=Reference)
def read_gm_reference(request: HttpRequest) -> Reference:
    return REFERENCE


class BlocksImported(BaseModel):
    counts: dict[str, int]
    unplaced: list[Remark]
    undo: str
    # For a pack that also held Talents or gear: their counts, and the id for `POST /library/imports/ID/undo`.
    library_counts: dict[str, int] | None = None
    library_undo: str | None = None


@router.post("/campaigns/{slug:campaign_id}/stat-block-imports", response=BlocksImported, openapi_extra=RAW_BODY)
def import_stat_blocks(
    request: HttpRequest, campaign_id: str, format: Format = "csv", options: str = "{}"
) -> BlocksImported:
    """Import stat blocks into the campaign.

    The body is the file's bytes. `POST /talents/import?preview=true` previews it, and explains `options`.
    """
    done = importing.import_blocks(
        current_user(request), campaign_id, request.body, format, Options.model_validate_json(options)
    )
    rest = {"library_counts": done.library.counts, "library_undo": done.library.undo} if done.library else {}
    return BlocksImported.model_validate(done._asdict() | rest)


@router.post("/campaigns/{slug:campaign_id}/stat-block-imports/{slug:import_id}/undo", response=ImportUndone)
def undo_stat_block_import(request: HttpRequest, campaign_id: str, import_id: str) -> ImportUndone:
    return ImportUndone(**importing.undo_import(current_user(request), campaign_id, import_id)._asdict())
