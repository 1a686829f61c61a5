from django.urls import path

from events.sharing.views import discord, markup

urlpatterns = [
    path("discord/", discord.settings, name="discord"),
    path("discord/remove/", discord.remove, name="discord-remove"),
    path("discord/posts/<int:post>/", discord.progress, name="discord-post"),
    path("records/<int:record>/share/", discord.share, name="record-share"),
    path("markup/ships/", markup.roster, name="roster-markup"),
    path("markup/ships/<int:ship>/", markup.profile, name="ship-markup"),
    path("markup/battles/<int:record>/", markup.battle, name="battle-markup"),
    path("markup/digest/", markup.digest, name="digest"),
]
