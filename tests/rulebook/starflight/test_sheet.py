import pytest
from pydantic import ValidationError

from rulebook.refusal import Refusal
from rulebook.starflight.catalogue import Style, catalogue
from rulebook.starflight.sheet import DEFAULT_NAMES, SKILL_KEYS, HouseRules, Sheet

SCORES = {"leadership": 45, "survival": 20, "strategy": 14, "persuasion": 30, "dodge": 12}


def sizes(style):
    return [len(group.skills) for group in catalogue(style, {})]


def test_starflight_style_has_57_sub_disciplines():
    assert sizes(Style.STARFLIGHT) == [7, 10, 10, 10, 10, 10]


def test_rpg_style_has_73_skills_in_12_groups_with_no_key_shared():
    assert sizes(Style.RPG) == [5, 10, 10, 10, 10, 10, 3, 3, 3, 3, 3, 3]
    assert (len(SKILL_KEYS), len(DEFAULT_NAMES)) == (73, 85)


@pytest.mark.parametrize(
    ("style", "skill", "group", "modifier", "bonus"),
    [
        ("starflight", "leadership", "Command", 7, 52),
        ("starflight", "logistics", "Command", 7, 7),
        ("rpg", "leadership", "Charm", 7, 52),
        ("rpg", "survival", "Acumen", 2, 22),
        ("rpg", "strategy", "Command", 1, 15),
    ],
)
def test_a_modifier_is_a_tenth_of_its_group_rounded_down(style, skill, group, modifier, bonus):
    rating = Sheet(style=style, scores=SCORES).rating(skill, HouseRules())
    assert (rating.group.name, rating.modifier, rating.bonus) == (group, modifier, bonus)


def test_the_modifier_is_a_house_rule():
    assert Sheet(scores=SCORES).rating("strategy", HouseRules(points_per_modifier=5)).modifier == 15


def test_starflight_style_has_no_attribute_skills():
    with pytest.raises(Refusal, match="no skill “Dodge”"):
        Sheet(scores=SCORES).rating("dodge", HouseRules())


def test_our_own_names_are_marked_until_they_are_replaced():
    groups = catalogue(Style.RPG, {"geology": "Mineralogy"})
    known = {skill.name for group in groups for skill in group.skills if not skill.stand_in}
    navigation = {skill.name for skill in groups[2].skills}
    assert known == {"Leadership", "Survival", "Dodge", "Brawling", "Mineralogy"} | navigation
    ours = [group.term.name for group in groups if group.term.stand_in]
    assert ours == ["Science", "Engineering", "Communications", "Medicine"]


@pytest.mark.parametrize("scores", [{"stealth": 101}, {"stealth": -1}, {"juggling": 5}])
def test_a_sheet_holds_known_skills_from_0_to_100(scores):
    with pytest.raises(ValidationError):
        Sheet(scores=scores)


@pytest.mark.parametrize(("names", "message"), [({"x": "Y"}, "has no “x”"), ({"geology": "STEALTH"}, "both")])
def test_renaming_cannot_invent_or_confuse_skills(names, message):
    with pytest.raises(ValidationError, match=message):
        HouseRules(names=names)
