from campaigns.models.accounts import ApiToken, User
from campaigns.models.campaign import ActingMethod, Campaign, Membership, Receipt, Role, System
from campaigns.models.factions import CommandEra, CrewEra, Faction

__all__ = [
    "ActingMethod",
    "ApiToken",
    "Campaign",
    "CommandEra",
    "CrewEra",
    "Faction",
    "Membership",
    "Receipt",
    "Role",
    "System",
    "User",
]
