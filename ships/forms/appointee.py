"""The fields that name an officer to take command: one of the ship's, or somebody new."""

from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns import limits
from campaigns.fields import NumberField
from campaigns.models import ActingMethod
from rulebook.starfleet import skills
from rulebook.starfleet.ranks import Rank, split_rank
from ships.chain import chain_order, in_line, officers_of
from ships.forms.base import LedgerForm
from ships.models import Officer
from ships.orders.base import Appointee

NEW = "new"
METHODS = [
    (ActingMethod.ROLL.value, "Roll by rank and era"),
    (ActingMethod.GRADE.value, "By grade below the captain"),
]
RANKS = [(rank.name, rank.label) for rank in Rank]


def rank_field(initial: Rank | None = None, blank: str = "", **options: Any) -> forms.ChoiceField:
    choices = [("", blank), *RANKS] if blank else RANKS
    return forms.ChoiceField(
        choices=choices, initial=initial.name if initial else "", **{"required": False, **options}
    )


def ranked(person: dict[str, Any]) -> dict[str, Any]:
    """A rank that is typed before a new officer's name is their rank."""
    rank, name = split_rank(person.get("name", ""))
    return person | {"rank": rank.name, "name": name} if rank else person


def skill_field(label: str, placeholder: str = "Roll it") -> NumberField:
    widget = forms.NumberInput({"placeholder": placeholder})
    return NumberField(skills.LOWEST, skills.HIGHEST, label=label, required=False, widget=widget)


def candidates(ship: int, also: int | None = None) -> list[Officer]:
    """Those in line, next first; then the ship's other living officers who hold no command."""
    known = officers_of([ship])[ship]
    free = [each for each in known if each.pk == also or not (each.dead or each.holds_id)]
    if also and all(each.pk != also for each in free):
        free += Officer.objects.filter(pk=also)
    return sorted(free, key=lambda each: (not in_line(each, ship), chain_order(each)))


def add_appointee(
    form: LedgerForm,
    name: str,
    label: str,
    ship: int | None,
    *,
    nobody: str = "",
    when: str = "",
    acting: str | bool = False,
    assigned: str | bool = False,
) -> None:
    """`acting` and `assigned` say whether, or on what condition, that role's fields are shown."""
    officers: Sequence[Officer] = candidates(ship, form.initial.get(name)) if ship else ()
    choices = [
        (str(each.pk), f"{each}{' (executive officer)' * (each.executive and each.ship_id == ship)}")
        for each in officers
    ]
    choices += [(NEW, "Somebody new…"), *([("", nobody)] if nobody else [])]
    first = choices[0][0] if officers and in_line(officers[0], ship or 0) else NEW
    campaign, new, known = (
        form.viewer.campaign,
        f"{name}={NEW}",
        f"{name}={' '.join(str(each.pk) for each in officers) or '0'}",
    )
    methods: dict[str, Any] = {
        "choices": METHODS,
        "initial": campaign.acting_method,
        "required": False,
    }
    fields: list[tuple[str, forms.Field, str, str | bool]] = [
        ("", forms.ChoiceField(label=label, choices=choices, initial=first, required=False), when, True),
        ("_name", forms.CharField(label=f"{label}: name", max_length=limits.NAME), new, True),
        ("_rank", rank_field(Rank.CAPT if assigned is True else Rank.CDR, label=f"{label}: rank"), new, True),
        ("_promotion", rank_field(blank="Keeps their rank", label="Promote to"), known, assigned),
        (
            "_executive",
            forms.BooleanField(label="The designated executive officer", required=False),
            new,
            acting,
        ),
        (
            "_method",
            forms.ChoiceField(label="Skill, if they have never commanded", **methods),
            f"{name}=*",
            acting,
        ),
        ("_carry", carry_field(campaign.carry_skill), known, assigned),
        ("_skill", skill_field(f"{label}: Command skill", "By the rules"), f"{name}=*", True),
    ]
    form.WHEN = dict(form.WHEN)  # type: ignore[misc]
    for suffix, field, condition, wanted in fields:
        if wanted:
            form.fields[name + suffix] = field
            form.WHEN[name + suffix] = ";".join(filter(None, (condition, "" if wanted is True else wanted)))


def carry_field(initial: bool) -> forms.BooleanField:
    return forms.BooleanField(
        label="Carries their Command skill over (house rule)", required=False, initial=initial
    )


def appointee(form: LedgerForm, name: str) -> Appointee | None:
    choice = form.given(name).get(name)
    if not choice:
        return None
    given = form.given(*(f"{name}_{part}" for part in (*Appointee.model_fields, "promotion")))
    values = {
        key.removeprefix(f"{name}_").replace("promotion", "rank"): value for key, value in given.items()
    }
    return Appointee(id=None if choice == NEW else int(choice), **ranked(values))
