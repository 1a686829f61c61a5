"""An override's changes, in words for the log."""

from collections.abc import Iterator
from typing import Any

from rulebook.bridge import cards
from rulebook.bridge.combat import Combat
from rulebook.bridge.sheets import Weapon

FIGURES = {
    "points": "Command Points",
    "wounds": "Wounds",
    "shields": "Shield points",
    "energy": "Energy",
    "life_support": "Life support",
    "aboard": "Crew fit for duty",
    "crew_lost": "Crew lost for good",
    "crew_injured": "Crew injured",
    "crew_shaken": "Crew Shaken",
    "shaken_until": "Crew Shaken to round",
    "complement": "Complement",
    "patched": "Wounds patched",
    "patch_attempts": "Patch attempts",
}
LABELS = FIGURES | {
    "pc": "player character",
    "npc": "NPC ship",
    "due": "strikes in round",
    "escaped": "left the combat",
    "facing": "arc to",
    "escape": "Escape points from",
    "base_points": "base Command Points",
    "fired": "weapons fired",
    "used": "actions used",
    "taken": "actions taken",
}


def differences(
    combat: Combat, before: dict[str, Any], after: dict[str, Any], path: str = ""
) -> Iterator[tuple[str, bool]]:
    """Each change, and whether it is for the GM alone: it names a hidden ship, or what an enemy scanned."""
    ships = {ship.key: ship for ship in combat.ships}
    for key in before | after:
        old, new = before.get(key), after.get(key)
        other = ships.get(key) if path else None
        label = f"{path}{other.name if other else LABELS.get(key) or key.replace('_', ' ')}"
        if isinstance(old, dict) and isinstance(new, dict):
            yield from differences(combat, old, new, f"{label} ")
        elif old != new:
            if key == "weapons" and old and new:
                old, new = (
                    [each for each in old if each not in new],
                    [each for each in new if each not in old],
                )
            secret = label.startswith("scans") or bool(other and other.hidden)
            yield f"{label} {_shown(key, old)} → {_shown(key, new)}", secret


def _shown(field: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(_shown(field, item) for item in value) or "none"
    if isinstance(value, dict):
        parts = (_shown("", part) for part in value.values() if part)
        return str(Weapon(**value)) if field == "weapons" else " ".join(parts)
    if value is None:
        return "unset"
    if field in ("used", "taken"):
        return str(value).partition(":")[0].replace("_", " ")
    return cards.NAMES[value] if field == "card" else str(value)
