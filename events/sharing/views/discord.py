"""The Discord settings page, and the Share button."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaigns import limits
from campaigns.access import Viewer
from campaigns.forms import ServiceForm
from campaigns.models import Role
from campaigns.paging import paged
from campaigns.web import campaign_view, is_fragment
from events.sharing import services
from rulebook.refusal import Refusal

PAGE = 30


class WebhookForm(ServiceForm):
    address = forms.CharField(
        label="Webhook address",
        max_length=limits.LINK,
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text="In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL.",
    )


@sensitive_post_parameters("address")
@campaign_view(Role.GM)
def settings(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = WebhookForm(request)
    if form.is_valid():
        with form.refusals():
            services.set_webhook(viewer, form.cleaned_data["address"])
            messages.success(request, "The webhook is set. Share any record to try it.")
            return redirect(viewer.url("discord"))
    context = {
        "form": form,
        "webhook": services.get_webhook(viewer),
        "page": paged(request, services.posts(viewer), PAGE),
    }
    template = "sharing/_posts.html" if is_fragment(request) else "sharing/discord.html"
    return render(request, template, context, status=form.http_status)


@require_POST
@campaign_view(Role.GM)
def remove(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.remove_webhook(viewer)
    messages.success(request, "The webhook is removed.")
    return redirect(viewer.url("discord"))


@require_POST
@campaign_view(Role.GM)
def share(request: HttpRequest, viewer: Viewer, record: int) -> HttpResponse:
    if not services.has_webhook(viewer.campaign):
        if is_fragment(request):
            raise Refusal("Nothing was shared. First set a webhook, under ☰ → Discord.")
        messages.warning(request, "Nothing was shared. Set a webhook here first, then share it again.")
        return redirect(viewer.url("discord"))
    post = services.share(viewer, record)
    if is_fragment(request):
        return render(request, "sharing/_progress.html", {"post": post})
    return redirect(viewer.url("discord"))


@campaign_view(Role.GM)
def progress(request: HttpRequest, viewer: Viewer, post: int) -> HttpResponse:
    return render(request, "sharing/_progress.html", {"post": services.get_post(viewer, post)})
