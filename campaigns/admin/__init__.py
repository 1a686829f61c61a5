"""The admin console: accounts, factions and their tables. An admin is not a GM."""

from django.contrib import admin
from django.contrib.auth.models import Group

from campaigns.admin.accounts import AccountAdmin
from campaigns.admin.campaigns import CampaignAdmin
from campaigns.admin.factions import FactionAdmin
from campaigns.models import Campaign, Faction, User

admin.site.site_header = admin.site.site_title = "SFC Web admin"
admin.site.index_title = "Accounts, factions and their tables"

admin.site.unregister(Group)
admin.site.register(User, AccountAdmin)
admin.site.register(Campaign, CampaignAdmin)
admin.site.register(Faction, FactionAdmin)
