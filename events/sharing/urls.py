from django.urls import path

from events.sharing.views import discord

urlpatterns = [
    path("discord/", discord.settings, name="discord"),
    path("discord/remove/", discord.remove, name="discord-remove"),
    path("discord/posts/<int:post>/", discord.progress, name="discord-post"),
    path("records/<int:record>/share/", discord.share, name="record-share"),
]
