"""Previewing a draft, publishing it, and undoing that."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaigns.access import Viewer
from campaigns.models import Role
from campaigns.paging import paged
from campaigns.web import campaign_view
from events.sharing.services import has_webhook
from events.turns import publishing
from events.turns.forms import PublishForm
from events.turns.reading import Tally
from events.turns.views.draft import PAGE


@campaign_view(Role.GM)
def preview(request: HttpRequest, viewer: Viewer, turn: int) -> HttpResponse:
    form = PublishForm(request)
    if form.is_valid():
        with form.refusals():
            publishing.publish(viewer, turn, publishing.Publication(**form.cleaned_data))
            messages.success(request, "The turn is published, and your players can read it.")
            return redirect(viewer.url("turn", turn))
    proof = publishing.prove(viewer, turn)
    told = proof.accounts
    context = {
        "form": form,
        "turn": proof.turn,
        "proof": proof,
        "has_webhook": has_webhook(viewer.campaign),
        "tally": Tally.of(account.facts for account in told),
        "page": paged(request, told, PAGE, len(told)),
    }
    return render(request, "turns/preview.html", context, status=form.http_status)


@require_POST
@campaign_view(Role.GM)
def undo(request: HttpRequest, viewer: Viewer, turn: int) -> HttpResponse:
    publishing.undo(viewer, turn)
    messages.success(request, "The turn's record is voided. This is a draft again, with the same dice.")
    return redirect(viewer.url("turn", turn))
