"""Two officers with sheets: one task finished in each system, and one waiting for a roll."""

from random import Random

from django.db.models import F

from campaigns.access import Viewer
from rulebook.fasa import sheet as fasa_sheet
from rulebook.fasa import tasks as fasa_tasks
from rulebook.starflight import checks
from rulebook.starflight.catalogue import Style, catalogue
from rulebook.starflight.sheet import Sheet
from ships.models import Officer
from tabletop.checks import sheets, tasking
from tabletop.checks.characters import Brief
from tabletop.checks.fasa import play as fasa
from tabletop.checks.models import SYSTEMS
from tabletop.checks.starflight import play as starflight
from tabletop.demo import switch_on

ENGINEER = {
    "characteristics": dict(zip(fasa_sheet.Characteristic, (58, 64, 76, 61, 49, 42, 12), strict=True)),
    "skills": [
        {"name": name, "rating": rating}
        for name, rating in {
            "Shuttlecraft Repair": 45,
            "Warp Drive Technology": 68,
            "Computer Operation": 82,
            "Life Support Systems": 37,
            "Negotiation": 14,
            "Zero-G Operations": 6,
        }.items()
    ],
}


def add_checks(viewer: Viewer, chance: Random) -> None:
    switch_on(viewer, *SYSTEMS)
    living = Officer.objects.filter(campaign=viewer.campaign, dead=False, ship__hidden=False)
    officers = list(living.order_by(F("holds").desc(nulls_last=True), "pk").values_list("pk", flat=True)[:2])
    if officers:
        _starflight(viewer, officers[0], chance)
        _fasa(viewer, officers[-1])


def _starflight(viewer: Viewer, officer: int, chance: Random) -> None:
    kind = starflight.Starflight
    scores = {
        skill.key: chance.randint(10, 45)
        if group.term.key == "navigation"
        else chance.choice((0, 0, 5, 10, 20))
        for group in catalogue(Style.STARFLIGHT, {})
        for skill in group.skills
    }
    sheets.edit_sheet(viewer, kind, officer, Sheet(scores=scores | {"astrogation": 40}))
    course = checks.Challenge(skill="astrogation", difficulty=110, circumstance=10, minutes=15)
    task = tasking.set_task(
        viewer, kind, officer, Brief(title="Plot a course through the nebula", challenge=course)
    )
    for face in (12, 88):
        starflight.attempt(viewer, task, faces=[face])
    picket = checks.Challenge(skill="stealth", against=checks.Against.OPPONENT, difficulty=45, retries=False)
    tasking.set_task(viewer, kind, officer, Brief(title="Slip past the picket", challenge=picket))


def _fasa(viewer: Viewer, officer: int) -> None:
    sheets.edit_sheet(viewer, fasa.Fasa, officer, fasa_sheet.Sheet.model_validate(ENGINEER))
    story = {
        "Realign the warp coils": ("Warp Drive Technology", 240, 31),
        "Get the shuttle flying": ("Shuttlecraft Repair", 90, 54),
    }
    for title, (skill, minutes, face) in story.items():
        brief = Brief[fasa_tasks.Challenge](
            title=title, challenge=fasa_tasks.Challenge(skill=skill, minutes=minutes)
        )
        fasa.attempt(viewer, tasking.set_task(viewer, fasa.Fasa, officer, brief), faces=[face])
