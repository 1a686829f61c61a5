"""An officer's characteristics and skills."""

from collections import Counter
from enum import StrEnum
from typing import Annotated

from pydantic import Field, field_validator

from rulebook.refusal import Refusal
from rulebook.value import NO_NULL, Value

HIGHEST_RATING = 200
MOST_SKILLS = 150
LONGEST_NAME = 80

Score = Annotated[int, Field(ge=0, le=HIGHEST_RATING)]
SkillName = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), NO_NULL]


class Characteristic(StrEnum):
    STRENGTH = "strength"
    ENDURANCE = "endurance"
    INTELLIGENCE = "intelligence"
    DEXTERITY = "dexterity"
    CHARISMA = "charisma"
    LUCK = "luck"
    PSIONICS = "psionics"


class RatedSkill(Value):
    name: SkillName
    rating: Score


class Sheet(Value):
    characteristics: dict[Characteristic, Score] = {}
    skills: tuple[RatedSkill, ...] = Field((), max_length=MOST_SKILLS)

    @field_validator("skills")
    @classmethod
    def _each_once(cls, skills: tuple[RatedSkill, ...]) -> tuple[RatedSkill, ...]:
        uses = Counter(plain(skill.name) for skill in skills)
        for skill in skills:
            if uses[plain(skill.name)] > 1:
                raise ValueError(f"“{skill.name}” is listed twice.")
        return skills

    def characteristic(self, which: Characteristic) -> int:
        if which not in self.characteristics:
            raise Refusal(f"This sheet has no {which.title()} score. Enter one first.")
        return self.characteristics[which]

    def skill(self, name: str) -> int:
        for skill in self.skills:
            if plain(skill.name) == plain(name):
                return skill.rating
        raise Refusal(f"This sheet has no skill “{name}”. Add it first, at 0 if the officer is untrained.")


def plain(name: str) -> str:
    """What two spellings of one skill have in common."""
    return " ".join(name.casefold().split())
