from campaigns.models.accounts import ApiToken, User
from campaigns.models.campaign import ActingMethod, Campaign, Invitation, Membership, Receipt, Role, System
from campaigns.models.factions import CommandEra, CrewEra, Faction

__all__ = [
    "ActingMethod",
    "ApiToken",
    "Campaign",
    "CommandEra",
    "CrewEra",
    "Faction",
    "Invitation",
    "Membership",
    "Receipt",
    "Role",
    "System",
    "User",
]
