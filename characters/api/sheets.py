"""The API's schema for a character sheet."""

from typing import Self

from pydantic import BaseModel

from characters.access import Seat
from characters.writing import Outcome
from rules.emberwatch.character import Grant
from rules.emberwatch.combat.conditions import Condition
from rules.emberwatch.combat.creatures import Status
from rules.emberwatch.combat.markers import Marker
from rules.emberwatch.magic.lash import Lash, LashOutcome
from rules.emberwatch.magic.lasting import LastingSpell
from rules.emberwatch.wealth.assets import Asset
from rules.emberwatch.wealth.items import CarriedItem


class Xp(BaseModel):
    earned: int
    unspent: int


class Gauge(BaseModel):
    current: int
    max: int


class Jumps(BaseModel):
    standing: int
    running: int
    vertical: int


class RankAndKeep(BaseModel):
    rank: int
    keep: int | None


class SheetTalent(BaseModel):
    talent: str
    name: str
    choice: str | None
    source: str


class SheetAttack(BaseModel):
    key: str
    weapon: str
    name: str
    skill: str
    dice: int
    keep: int
    damage_type: str


class SheetItem(BaseModel):
    id: int
    item: str
    name: str
    kind: str
    place: str
    note: str
    loaded: bool
    uses_left: int
    identified: list[str]
    unidentified: int

    @classmethod
    def of(cls, carried: CarriedItem) -> Self:
        item, known = carried.item, carried.item.hidden[: carried.identified]
        return cls(
            id=carried.id,
            item=item.key,
            name=carried.name,
            kind=item.kind,
            place=carried.place,
            note=carried.note,
            loaded=carried.loaded,
            uses_left=max(0, item.uses - carried.uses_spent),
            identified=[secret.text for secret in known],
            unidentified=len(item.hidden) - len(known),
        )


class Pending(BaseModel):
    talents: int
    instincts: int
    components: int


class WaitingLash(Lash):
    # What `resolve_lash` does if it is given no `kind`.
    suggested: LashOutcome


class CharacterSheet(BaseModel):
    id: str
    campaign: str | None
    name: str
    species: str
    size: str
    level: int
    xp: Xp
    hp: Gauge
    soak: Gauge
    status: Status
    defending: bool
    temporary_soak: int
    retired: bool
    speed: int
    sprint: int
    swim: int
    jumps: Jumps
    instincts: dict[str, int]
    shifts_left: int | None
    skills: dict[str, RankAndKeep]
    components: list[str]
    effect_keeps: dict[str, int]
    talents: list[SheetTalent]
    resistances: dict[str, int]
    attacks: list[SheetAttack]
    resources: RankAndKeep
    pending: Pending
    conditions: list[Condition]
    markers: list[Marker] = []
    # These two are empty for a fellow player, as a casting may be hidden.
    lasting: list[LastingSpell] = []
    lashes: list[WaitingLash] = []
    bargain_dice: int = 0
    items: list[SheetItem]
    assets: list[Asset]
    # What a failed Resources roll was for, until it is forced or given up.
    out_of_reach: str | None
    grants: list[Grant]


def sheet_of(seat: Seat) -> CharacterSheet:
    sheet, state = seat.sheet, seat.state
    return CharacterSheet(
        id=seat.id,
        campaign=seat.character.campaign_id,
        name=state.name,
        species=state.species,
        size=state.size,
        level=state.level,
        xp=Xp(earned=state.xp_earned, unspent=state.xp_unspent),
        hp=Gauge(current=sheet.hp.current, max=sheet.hp.maximum.total),
        soak=Gauge(current=sheet.soak.current, max=sheet.soak.maximum.total),
        status=sheet.status,
        defending=state.wounds.defending,
        temporary_soak=sheet.creature.temporary_boxes,
        retired=state.retired,
        speed=sheet.speed.total,
        sprint=sheet.sprint.total,
        swim=sheet.swim.total,
        jumps=Jumps(**{name: feet.total for name, feet in sheet.jumps._asdict().items()}),
        instincts=state.instincts,
        shifts_left=state.shifts_left if seat.campaign else None,
        skills={key: RankAndKeep(rank=line.rank, keep=line.keep) for key, line in sheet.skills.items()},
        components=sorted(state.components),
        effect_keeps=sheet.effect_keeps,
        talents=[
            SheetTalent(talent=one.talent.key, name=one.talent.name, choice=one.choice, source=one.talent.source)
            for one in state.talents
        ],
        resistances={key: figure.total for key, figure in sheet.resistances.items()},
        attacks=[
            SheetAttack(
                key=attack.key,
                weapon=attack.weapon,
                name=attack.name,
                skill=attack.skill.key,
                dice=attack.recipe.dice_rolled,
                keep=attack.recipe.dice_kept,
                damage_type=attack.damage_type,
            )
            for attack in sheet.attacks
        ],
        resources=RankAndKeep(rank=state.resources, keep=sheet.resources.dice_kept),
        pending=Pending(**state.pending._asdict()),
        conditions=list(state.conditions),
        markers=list(state.wounds.markers),
        lasting=list(state.lasting) if seat.may_act else [],
        lashes=[WaitingLash(**dict(each), suggested=each.suggestion) for each in state.lashes if seat.may_act],
        bargain_dice=state.bargain_dice,
        items=[SheetItem.of(carried) for carried in state.items],
        assets=list(state.assets),
        out_of_reach=state.out_of_reach.name if state.out_of_reach else None,
        grants=list(state.grants),
    )


class Done(BaseModel):
    entry: int
    label: str
    sheet: CharacterSheet


class Waiting(BaseModel):
    approval: str
    label: str
    sheet: CharacterSheet


ACTION_REPLIES = {200: Done, 202: Waiting}


def reply_to(outcome: Outcome) -> tuple[int, Done | Waiting]:
    receipt, sheet = outcome.receipt, sheet_of(outcome.seat)
    if receipt.entry is None:
        return 202, Waiting(approval=receipt.waiting or "", label=receipt.label, sheet=sheet)
    return 200, Done(entry=receipt.entry, label=receipt.label, sheet=sheet)
