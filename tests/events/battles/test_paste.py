import pytest


@pytest.fixture
def paste(api):
    draft = f"battle-drafts/{api.post('battle-drafts')['id']}"

    def send(text, **more):
        result = api.post(f"{draft}/paste", text=text, **more)
        return result, {row["ship"]: row["cells"] for row in api.get(draft)["ships"]}

    send.refused = lambda text: api.refused(f"{draft}/paste", text=text)
    return send


@pytest.mark.parametrize(
    "line",
    [
        "USS Kestrel",
        "  uss \N{NO-BREAK SPACE}KESTREL \r\n\r\n",
        "Kestrel",
        "ncc-9",
        "USS Kestrel (NCC-9)",
        "USS Kestrel\tNCC-9",
        "#{id}",
        "USS Kestrel (NCC-9, #{id})",
        "Registry\nNCC-9",
    ],
)
def test_a_ship_is_found_as_people_write_her(paste, halcyon, kestrel, line):
    result, rows = paste(line.format(id=kestrel))
    assert (result["problems"], rows) == ([], {kestrel: {}})


def test_cells_follow_the_name_in_the_grids_order(paste, halcyon, kestrel):
    _, rows = paste("USS Halcyon\tBlue\t\t17%\tKIA\nNCC-9\t\tlost", side="Red")
    assert rows == {
        halcyon: {"side": "Blue", "casualties": "17%", "fate": "KIA"},
        kestrel: {"side": "Red", "destroyed": "lost"},
    }


def test_a_header_names_the_columns(paste, kestrel):
    result, rows = paste("Casualties\tShip\tLost\n12\tUSS Kestrel\tyes\n3\tUSS Nowhere\t")
    assert rows == {kestrel: {"casualties": "12", "destroyed": "yes"}}
    assert result["left"] == "Casualties\tShip\tLost\n3\tUSS Nowhere\t"


def test_unknown_ambiguous_and_repeated_names_are_handed_back(api, paste, halcyon, kestrel):
    twin = api.commission("USS Kestrel", registry="NCC-89")
    result, rows = paste("USS Halcyon\nUSS Kestrel\t\t\t5\nUSS Halcion\nNCC-61840\nUSS Kestrel\tNCC-89")
    assert list(rows) == [halcyon, twin]
    assert result["left"] == "USS Kestrel\t\t\t5\nUSS Halcion\nNCC-61840"
    ambiguous, unknown, repeated = result["problems"]
    assert f"USS Kestrel (NCC-9, #{kestrel}) or USS Kestrel (NCC-89, #{twin})" in ambiguous
    assert unknown == "No ship matches “USS Halcion”."
    assert "listed twice" in repeated


def test_a_name_with_the_wrong_registry_is_not_guessed_at(paste, kestrel):
    assert paste("USS Kestrel (NCC-10)")[1] == {}


def test_names_with_accents_quotes_and_brackets_are_found(api, paste):
    names = ["Libuše", 'R&D "Ōkami"', "T'Pol", "Valiant (refit)", '"Lucky" Star']
    ships = [api.commission(name) for name in names]
    assert list(paste('libuse\nR&D "Ōkami"\nT’Pol\nValiant (refit)\n"Lucky" Star')[1]) == ships


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n \n", "Paste 1 to 2,000 lines"),
        ("a\n" * 2002, "Paste 1 to 2,000 lines"),
        ("a\0", "plain text"),
        ("a\ud800", "text"),
        ("Ship\tCasualtees\nA\t1", "no column “Casualtees”"),
    ],
    ids=["blank", "too many", "null", "half a character", "misspelt header"],
)
def test_text_that_cannot_be_used_is_refused(paste, text, cause):
    assert cause in paste.refused(text)


def test_a_dash_is_an_empty_cell_and_not_the_registry_of_a_ship_that_has_none(api, paste):
    tern = api.commission("USS Tern")
    assert paste("USS Tern\t-\t-\t1")[1][tern]["casualties"] == "1"


def test_a_registry_needs_no_punctuation_but_the_exact_spelling_comes_first(api, paste):
    named, registered = api.commission("K7"), api.commission("USS Tern", registry="K-7")
    loose = api.commission("USS Wren", registry="NCC-74656")
    result, rows = paste("K7\tA\nk-7\tB\nncc 74,656\tC")
    assert result["problems"] == []
    assert rows == {named: {"side": "A"}, registered: {"side": "B"}, loose: {"side": "C"}}
