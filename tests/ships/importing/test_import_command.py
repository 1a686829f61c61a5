import pytest
from django.core.management import CommandError, call_command

from ships.models import Record, Ship
from tests.importing import UNTIDY


@pytest.fixture
def run(campaign, tmp_path):
    def run(text, *options):
        (tmp_path / "fleet.csv").write_text(text, encoding="utf-8")
        call_command("import_ships", "reach", str(tmp_path / "fleet.csv"), *options)

    return run


def test_a_problem_is_named_and_stops_everything_unless_skipped(run, capsys):
    with pytest.raises(CommandError, match=r"Nothing was imported.*--skip-problems"):
        run(UNTIDY)
    assert "Row 7, Sorrel NCC-41503: Commissioned: “Agust 2364”" in capsys.readouterr().err
    run(UNTIDY, "--skip-problems", "--dry-run")
    assert ("Dry run: 8 new ships" in capsys.readouterr().out, Ship.objects.count()) == (True, 0)
    run(UNTIDY, "--skip-problems")
    run(UNTIDY, "--skip-problems")
    assert "Nothing to do: 0 new ships, 0 changed, 8 unchanged, 1 skipped." in capsys.readouterr().out
    assert (Ship.objects.count(), Record.objects.get().author) == (8, "Console")


def test_questions_name_the_options_that_answer_them(run):
    table = "Bateau,Built,Crew skill\nAlder,03/04/2360,50\n"
    options = []
    for asked, answer in [
        ("--column", ["--header-row", "1", "--column", "bateau=name", "--column", "2=commissioned"]),
        ("--date-order", ["--date-order", "day"]),
        ("--computed", ["--computed", "June 2370", "--complement", "90", "--rank", "Lt. Cmdr."]),
    ]:
        with pytest.raises(CommandError, match=asked):
            run(table, *options)
        options += answer
    run(table, *options)
    ship = Ship.objects.get()
    assert (str(ship.commissioned), ship.crew, ship.complement, ship.rank) == ("2360-04-03", 50, 90, 4)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--computed", "Narch 2370"], "not a month"),
        (["--complement", "0"], "complement"),
        (["--faction", "Nobody"], "no faction"),
        (["--column", "Yard=story"], "no column “Yard”"),
        (["--column", "Name=nonsense"], "use one of name"),
    ],
)
def test_a_bad_option_is_named(run, options, cause):
    with pytest.raises(CommandError, match=cause):
        run("Name\nAlder\n", *options)


def test_a_missing_campaign_or_file_is_named(campaign, tmp_path):
    with pytest.raises(CommandError, match="no campaign “nowhere”"):
        call_command("import_ships", "nowhere", "fleet.csv")
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("import_ships", "reach", str(tmp_path / "absent.csv"))
