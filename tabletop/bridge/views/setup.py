"""The GM's pages around a combat: starting it, adding to it, overriding it and closing it."""

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import Viewer
from campaigns.forms import saving_page
from campaigns.models import Role, System
from campaigns.web import campaign_view
from rulebook.bridge.crisis_table import title
from rulebook.bridge.sheets import Profile
from rulebook.bridge.terms import Trait
from ships.views.forms import form_page
from tabletop.bridge import closing, muster, playing
from tabletop.bridge.access import Sitting
from tabletop.bridge.forms.closing import ClosingForm
from tabletop.bridge.forms.muster import ShipsForm
from tabletop.bridge.forms.overrides import OfficerOverrideForm, ShipOverrideForm
from tabletop.bridge.forms.traits import NewHandForm
from tabletop.bridge.sheets import OfficerTraits


def _about(sitting: Sitting) -> dict[str, str]:
    return {"about": sitting.engagement.title, "back": sitting.viewer.url("combat", sitting.engagement.pk)}


@campaign_view(Role.GM, System.BRIDGE)
def start(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = ShipsForm(request, viewer, titled=True, initial={"crewed": request.GET.getlist("ship")})

    def save() -> str:
        new = muster.NewCombat(title=form.cleaned_data["title"], ships=form.entrants())
        return viewer.url("combat", muster.start(viewer, new))

    about = {"about": "Bridge combat", "back": viewer.url("combats")}
    return saving_page(
        request, form, "bridge/form.html", save, heading="New combat", submit="Set up the combat", **about
    )


@campaign_view(Role.GM, System.BRIDGE)
def add_ships(request: HttpRequest, viewer: Viewer, engagement: int) -> HttpResponse:
    sitting, form = Sitting.at(viewer, engagement), ShipsForm(request, viewer)

    def save() -> str:
        return viewer.url("combat", muster.enlist(viewer, engagement, form.entrants()))

    return saving_page(
        request, form, "bridge/form.html", save, heading="Add ships", submit="Add", **_about(sitting)
    )


@campaign_view(Role.GM, System.BRIDGE)
def adjust_ship(request: HttpRequest, viewer: Viewer, engagement: int, ship: str) -> HttpResponse:
    sitting = Sitting.at(viewer, engagement)
    form, about = ShipOverrideForm(request, sitting.combat, sitting.combat.ship(ship)), _about(sitting)

    def save() -> str:
        if (order := form.order()).values:
            playing.play(viewer, engagement, order)
        return about["back"]

    return saving_page(
        request, form, "bridge/sheet.html", save, heading=f"Override {form.ship.name}", **about
    )


@campaign_view(Role.GM, System.BRIDGE)
def add_officer(request: HttpRequest, viewer: Viewer, engagement: int, ship: str) -> HttpResponse:
    sitting = Sitting.at(viewer, engagement)
    about, playable = _about(sitting), ship in sitting.fleet_ships()
    average = OfficerTraits(profile=Profile(traits=dict.fromkeys(Trait, 6)))
    form = NewHandForm(request, viewer, average, playable=playable)

    def save() -> str:
        new = muster.NewHand(**form.given("name", "rank", "player"), traits=form.traits())
        muster.add_officer(viewer, engagement, ship, new)
        return about["back"]

    heading = f"New officer for {sitting.combat.ship(ship).name}"
    return saving_page(request, form, "bridge/traits.html", save, heading=heading, **about)


@campaign_view(Role.GM, System.BRIDGE)
def adjust_officer(
    request: HttpRequest, viewer: Viewer, engagement: int, ship: str, officer: str
) -> HttpResponse:
    sitting = Sitting.at(viewer, engagement)
    about, aboard = _about(sitting), sitting.combat.ship(ship)
    if (found := aboard.officer(officer)) is None:
        raise Http404("That officer is not aboard.")
    links = sitting.engagement.officer_links.filter(key=officer)
    players = list(links.values_list("officer__player__username", flat=True))
    initial = {"player": next(iter(players), None)}
    form = OfficerOverrideForm(request, viewer, aboard, found, playable=bool(players), initial=initial)

    def save() -> str:
        keep = form.traits() if form.cleaned_data.get("keep") else None
        muster.adjust_officer(viewer, engagement, form.order(), form.chosen_player, keep)
        return about["back"]

    return saving_page(request, form, "bridge/traits.html", save, heading=found.name, **about)


@campaign_view(Role.GM, System.BRIDGE)
def close(request: HttpRequest, viewer: Viewer, engagement: int) -> HttpResponse:
    sitting = Sitting.at(viewer, engagement)
    row, results, about = sitting.engagement, closing.results(sitting), _about(sitting)
    form = ClosingForm(
        request, viewer, row, initial={"title": row.title, "post": bool(results and row.round)}
    )
    return form_page(
        request,
        form,
        lambda closed: about["back"],
        about=about["about"],
        back=about["back"],
        template="bridge/close.html",
        results=results,
        stamp=row.stamp,
        crisis_title=title,
    )
