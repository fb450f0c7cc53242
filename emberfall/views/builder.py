"""The hero builder. Its choices live in the address, so a reload keeps them and nothing is saved until the end."""

from urllib.parse import urlencode

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from accounts.access import current_user
from accounts.guests import ensure_user
from common.forms import Typed, posted_fields, pressed, value_from
from common.pages import saved
from common.randomness import system_dice
from emberfall import parties
from emberfall.models import SavedParty
from emberfall.views.frame import announce
from rules.emberfall import definitions
from rules.emberfall.actions.roster import Recruit
from rules.emberfall.creation import READY_MADE, Founding, HeroBuild, review, roll_stats, standard_stats
from rules.emberfall.gear import GEAR
from rules.emberfall.hero import Stats
from rules.emberfall.party import Switches
from rules.values import Value, refuse

USUAL_WEAPON: dict[str, str] = {hero.calling: hero.weapon or "" for hero in READY_MADE.values()}
BLANK = HeroBuild(name="Unnamed", folk="human", calling="warden", stats=standard_stats("warden"), weapon="long-blade")


class BuilderForm(Value):
    """What the builder sends besides a HeroBuild and the Switches."""

    # The key of a ready-made hero, which takes the place of the other choices.
    ready: Typed = ""
    name: Typed = ""
    party_name: Typed = ""


def _build(form: QueryDict) -> HeroBuild:
    if ready := READY_MADE.get(value_from(BuilderForm, form).ready):
        return ready
    chosen = posted_fields(HeroBuild, form)
    return HeroBuild.model_validate({**dict(BLANK), "weapon": None, **chosen}) if chosen else BLANK


def _switches(form: QueryDict) -> Switches:
    return Switches.model_validate(posted_fields(Switches, form, "switches."))


def _follow_calling(form: QueryDict, build: HeroBuild, earlier: str) -> None:
    """After a change of Calling, replace Stats and a weapon that are still the old Calling's suggestions."""
    if earlier == build.calling or earlier not in definitions.CALLINGS:
        return
    if build.stats == standard_stats(earlier):
        _set_stats(form, standard_stats(build.calling))
    if build.weapon == USUAL_WEAPON[earlier] and not build.shield:
        form["weapon"] = USUAL_WEAPON[build.calling]


def _set_stats(form: QueryDict, stats: Stats) -> None:
    for stat, value in stats:
        form[f"stats.{stat}"] = str(value)


def _revised(request: HttpRequest) -> HttpResponse:
    form, build = request.POST.copy(), _build(request.POST)
    form.pop("spread", None)
    form.pop("csrfmiddlewaretoken", None)
    _follow_calling(form, build, request.GET.get("from", ""))
    if spread := pressed(request.POST, "spread"):
        _set_stats(form, roll_stats(system_dice) if spread == "roll" else standard_stats(build.calling))
    return redirect(f"{request.path}?{form.urlencode()}")


def _finished(request: HttpRequest) -> HeroBuild:
    if not value_from(BuilderForm, request.POST).name.strip():
        refuse("missing", "Give your hero a name.")
    return _build(request.POST)


def _builder(request: HttpRequest, joining: SavedParty | None) -> HttpResponse:
    build = _build(request.GET)
    reviewed = review(build, joining.read() if joining else None, switches=_switches(request.GET))
    figures = reviewed.figures
    # A chosen spell that no longer fits stays in view, to be named as a problem and unticked.
    spells = {key: spell for key, spell in figures.party.spells.items() if key in build.spells}
    chooses = figures.casting is not None and figures.casting.known is not None
    context = {
        "joining": joining,
        "build": build,
        "name": build.name if "ready" in request.GET else request.GET.get("name", ""),
        "figures": figures,
        "problems": reviewed.starting_problems,
        "stats": [(stat, getattr(build.stats, key), figures.stats[key]) for key, stat in definitions.STATS.items()],
        "stat_values": tuple(range(definitions.NUMBERS.highest_start + 1)),
        "stat_total": sum(dict(build.stats).values()),
        "folk": [
            (folk, definitions.GIFTS[folk.trait], folk.stat or figures.hero.its_calling.stat)
            for folk in definitions.FOLK.values()
        ],
        "callings": definitions.CALLINGS.values(),
        "talents": [(talent, figures.talent_bonus(key)) for key, talent in definitions.TALENTS.items()],
        "slots": [
            (slot, label, getattr(build, slot), [item for item in GEAR.values() if item.kind == slot])
            for slot, label in (("weapon", "Weapon"), ("armor", "Armour"), ("shield", "Shield"))
        ],
        "spells": (figures.spells_in_reach if chooses else {}) | spells,
        "ready_made": READY_MADE,
        "party_name": request.GET.get("party_name", ""),
        # Choosing a ready-made hero keeps what was chosen for the party.
        "kept": urlencode(
            {name: value for name, value in request.GET.items() if name.startswith(("switches.", "party_"))}
        ),
    }
    return render(request, "emberfall/builder.html", context)


@login_not_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_party(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _builder(request, None)
    if "finish" not in request.POST:
        return _revised(request)
    name = value_from(BuilderForm, request.POST).party_name
    founding = Founding(name=name, heroes=(_finished(request),), switches=_switches(request.POST))
    return saved(request, parties.create(ensure_user(request), founding).get_absolute_url())


@require_http_methods(["GET", "HEAD", "POST"])
def recruit(request: HttpRequest, party_id: str) -> HttpResponse:
    user = current_user(request)
    party = parties.party_of(user, party_id)
    if request.method != "POST":
        return _builder(request, party)
    if "finish" not in request.POST:
        return _revised(request)
    announce(request, parties.act(user, party_id, Recruit(hero=_finished(request))))
    return saved(request, party.get_absolute_url())
