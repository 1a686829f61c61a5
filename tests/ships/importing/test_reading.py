"""Files as people really save them."""

import codecs
import datetime
import io
import itertools
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook.refusal import Refusal
from ships.importing import limits
from ships.importing.dates import Ambiguous, read_date
from ships.importing.options import Options
from ships.importing.reading import laid_out, read_grid
from ships.importing.rows import Table
from tests.importing import workbook

PLAIN = 'Name,Complement,Rank\nZoë,"1,012",LCDR\nT’Sai,80,CAPT\n'
SHIPS = [{"name": "Zoë", "complement": 1012, "rank": 4}, {"name": "T’Sai", "complement": 80, "rank": 6}]


def read(data, **options):
    data = data.encode() if isinstance(data, str) else data
    grid = read_grid(data, Options(**options))
    return list(Table(grid, laid_out(grid, Options(**options)), {}, ["Starfleet"]).rows())


def cell(header, text):
    (row,) = read(f"Name\t{header}\nAlder\t{text}\n")
    return next(iter(row.problems.values()), None) or list(row.values.values())[1:]


SAVED = {
    "plain": PLAIN,
    "a mark": codecs.BOM_UTF8 + PLAIN.encode(),
    "Windows": PLAIN.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": PLAIN.encode("utf-16"),
    "UTF-16 with no mark": PLAIN.encode("utf-16-le"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "semicolons": "Name;Complement;Rank\nZoë;1.012;LCDR\nT’Sai;80,0;CAPT",
    "Excel's hint": "sep=;\nName;Complement;Rank\nZoë;1 012;LCDR\nT’Sai;80;CAPT",
    "tabs": "Name\tComplement\tRank\nZoë\t1,012\tLt. Cmdr.\nT’Sai\t80.0\tcaptain\n",
    "Markdown": "| Name | Complement | Rank |\n|---|--:|---|\n| Zoë | 1,012 | LCDR |\n| T’Sai | 80 | CAPT |",
    "a code block": f"```csv\n{PLAIN}```\n",
    "exponents": PLAIN.replace('"1,012"', "1.0120E+03"),
    "titles": "Fleet\nThird Fleet; a list, of sorts,,\n\n" + PLAIN,
    "blank rows": PLAIN.replace("\n", "\n,,\n\n  \n"),
    "padding": " NAME , complement ,RANK,,\n Zoë\xa0, \"1,012\" , lcdr ,,\n 'T’Sai' ,80 , Capt. ,,\n",
    "a repeated header": PLAIN.replace("T’", "Name,Complement,Rank\nT’"),
    "a workbook": workbook(
        Cover=[["Third Fleet"]],
        Ships=[
            ["Fleet"],
            [],
            [None, "Name", "Complement", "Rank"],
            [None, "Zoë", 1012.0, "LCDR"],
            [],
            [None, "T’Sai", "80", "CAPT"],
        ],
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_a_table_reads_alike(way):
    assert [(row.values, row.problems) for row in read(SAVED[way])] == [(ship, {}) for ship in SHIPS]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16-be"])
def test_a_few_odd_names_are_enough_to_tell_the_encoding(encoding):
    for names in itertools.permutations(["Libuše", "É", "T’Sai", "«Éé»", "½°", "ÀÉÎÕÜ", "=1+1"], 2):
        rows = read("\n".join(["Name", *names]).encode(encoding))
        assert tuple(row.values["name"] for row in rows) == names


def test_another_code_page_is_the_gms_choice():
    assert read("Name\nЗаря\n".encode("cp1251"), encoding="cp1251")[0].values == {"name": "Заря"}


def test_a_bare_list_of_names_needs_no_header():
    names = ["Alder", "Fate", "Birch, the Bold"]
    assert [row.values["name"] for row in read("\n".join(names))] == names


def test_a_workbooks_own_dates_and_numbers_are_read():
    rows = [
        ["Name", "Registry", "Commissioned"],
        ["Alder", 1701, datetime.date(2360, 3, 4)],
        ["Birch", 9.0, 2361],
    ]
    assert [(row.values["registry"], str(row.values["commissioned"])) for row in read(workbook(S=rows))] == [
        ("1701", "2360-03-04"),
        ("9", "2361-01-01"),
    ]


@pytest.mark.parametrize(
    ("table", "columns"),
    [
        ("Ship,Crew\nAlder,430", ["name", "complement"]),
        ("Ship,Crew,Command\nAlder,62,70", ["name", "crew_skill", "command_skill"]),
        ("Ship,Crew,Command\nAlder,430,70", ["name", "complement", "command_skill"]),
        ("Ship,Crew,Complement\nAlder,400,430", ["name", "aboard", "complement"]),
        ("Type,Class,SHIP_NAME,NCC #\na,b,c,d", ["", "ship_class", "name", "registry"]),
        ("Name,Launched,Commissioned (d/m/y)\na,b,c", ["name", "", "commissioned"]),
    ],
)
def test_columns_are_guessed_from_their_headers(table, columns):
    assert laid_out(read_grid(table.encode(), Options()), Options()).columns == columns


def test_a_class_keeps_its_first_spelling():
    assert {row.values["ship_class"] for row in read("Name,Class\nAlder,Oak\nBirch,OAK")} == {"Oak"}


def edited(book, edit):
    with zipfile.ZipFile(io.BytesIO(book)) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, part in edit(parts).items():
            archive.writestr(name, part)
    return packed.getvalue()


def by_hand(rows, strings="", prolog=""):
    """A workbook with a table of shared strings, as Excel saves one."""
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    listed = (
        b'<Override PartName="/xl/sharedStrings.xml" ContentType="application/'
        b'vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/></Types>'
    )

    def edit(parts):
        return parts | {
            "[Content_Types].xml": parts["[Content_Types].xml"].replace(b"</Types>", listed),
            "xl/worksheets/sheet1.xml": f"<worksheet {space}><sheetData>{rows}</sheetData></worksheet>",
            "xl/sharedStrings.xml": f"{prolog}<sst {space}>{strings}</sst>",
        }

    return edited(workbook(S=[]), edit)


def test_a_workbook_cannot_swell_through_xml_entities():
    entity = '<!DOCTYPE a [<!ENTITY e "Birch">]>'

    def edit(parts):
        sheet = "xl/worksheets/sheet1.xml"
        return parts | {sheet: entity.encode() + parts[sheet].replace(b"Alder", b"&e;")}

    in_a_sheet = edited(workbook(S=[["Name"], ["Alder"]]), edit)
    in_the_strings = by_hand('<row><c t="s"><v>0</v></c></row>', "<si><t>&e;</t></si>", entity)
    for book in (in_a_sheet, in_the_strings):
        with pytest.raises(Refusal, match="damaged"):
            read(book)


def test_every_kind_of_cell_is_read_in_its_place():
    strings = (
        "<si><t>Alder</t></si>"
        '<si><r><rPr><b/></rPr><t>Bi</t></r><r><t>rch</t></r><rPh sb="0" eb="1"><t>kaba</t></rPh></si>'
    )
    rows = (
        '<row r="2"><c r="A2" t="s"><v>1</v></c><c r="B2" s="0"/><c r="D2"><f>1+1</f><v>2</v></c></row>'
        '<row><c t="s"><v>0</v></c><c t="e"><v>#REF!</v></c><c t="b"><v>1</v></c></row>'
        '<row r="9"><c r="B9" t="str"><f>A3</f><v>Oak</v></c><c t="inlineStr"><is><t>Elm</t></is></c></row>'
    )
    assert read_grid(by_hand(rows, strings), Options()).lines == [
        (2, ["Birch", "", "", "2"]),
        (3, ["Alder", "#REF!", "True"]),
        (9, ["", "Oak", "Elm"]),
    ]


def test_a_stray_cell_in_the_far_corner_is_named():
    rows = '<row><c><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    with pytest.raises(Refusal, match="Row 1,048,576 has more than 200 columns"):
        read(by_hand(rows))


def test_a_rank_is_taken_from_before_a_captains_name():
    assert cell("Captain", "Lt. Cmdr. Ada Voss") == ["Ada Voss", 4]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("62.5", "not a whole"), ("1,01", "not a whole"), ("1.2345e1", "not a whole"), ("430.000", "could be")],
)
def test_a_doubtful_number_is_not_guessed(text, cause):
    assert cause in cell("Complement", text)


def test_totals_and_remarks_are_not_taken_for_ships():
    rows = read("Name,Complement\nAlder,5\n# sold\nBirch\nCedar,5\nTotal,10\n\nChecked in May\n")
    assert [row.values["name"] for row in rows if not row.problems] == ["Alder", "Birch", "Cedar"]


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("June 2373", "2373-06-01"), ("2373", "2373-01-01"),
        ("2373.0", "2373-01-01"), ("JUN2373", "2373-06-01"),
        ("Sept. 2373", "2373-09-01"), ("6/2373", "2373-06-01"), ("2373-06", "2373-06-01"),
        ("2373/6/5", "2373-06-05"), ("23730605", "2373-06-05"), ("2373-06-05T10:30:00Z", "2373-06-05"),
        ("5-Jun-2373", "2373-06-05"), ("Tuesday, June 5th, 2373", "2373-06-05"), ("25.6.2373", "2373-06-25"),
        ("6/25/2373 12:00 AM", "2373-06-25"), ("6/6/2373", "2373-06-06"), ("29 Feb 2372", "2372-02-29"),
    ],
)  # fmt: skip
def test_dates_are_read_as_people_write_them(text, iso):
    assert read_date(text, None).isoformat() == iso


@pytest.mark.parametrize(
    "text",
    [
        "Narch 2376", "Juen 5 2373", "Ma 2373", "Spring 2373", "c. 2373", "2373?", "June", "5 June", "Jun-73",
        "5/6/73", "29 Feb 2373", "13/13/2373", "0000", "10000", "1899", "48315.6", "2373.5", "2370-2373",
        "May June 2373", "0 June 2373", "1 2 3 2373", "9" * 90 + " May 2373",
    ],
)  # fmt: skip
def test_a_misspelt_or_partial_date_is_never_guessed(text):
    with pytest.raises(Refusal) as refused:
        read_date(text, None)
    assert not isinstance(refused.value, Ambiguous)


@given(st.dates(datetime.date(1900, 1, 1), datetime.date(3999, 12, 31)))
def test_any_date_survives_any_spelling(date):
    for spelling in ("%Y-%m-%d", "%d %B %Y", "%b %d, %Y", "%d/%m/%Y"):
        assert read_date(date.strftime(spelling), "day") == date
    assert read_date(date.strftime("%m/%d/%Y"), "month") == date


def test_day_and_month_are_asked_about_unless_the_file_settles_it(importer, api):
    table = "Name,Commissioned\nAlder,03/04/2360\n"
    assert list(importer.upload(table)["questions"]) == ["date_order"]
    assert "day or the month" in api.refused(f"{importer.path}/post")
    for order, iso in (("day", "2360-04-03"), ("month", "2360-03-04")):
        assert importer.rows(table, date_order=order)[0]["values"]["commissioned"] == iso
    assert importer.rows(table + "Birch,25/04/2360")[0]["values"]["commissioned"] == "2360-04-03"
    assert importer.rows(table + "Birch,25/04/2360\nCedar,04/25/2360")[0]["verdict"] == "waiting"
    assert "with the month first" in importer.causes(table + "Birch,25/04/2360", date_order="month")[1]


def zipped(name, data):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, data)
    return packed.getvalue()


UNREADABLE = {
    "nothing in": lambda: b" \n,,\n",
    "no ships under": lambda: b"Name,Class\n",
    "Line 3 opens a quotation": lambda: b'Name,Class\nAlder,Oak\n"Birch,Oak\nCedar,"Oak"\n',
    "Line 2 opens a quotation": lambda: b'Name\n"Birch',
    "old Excel": lambda: b"\xd0\xcf\x11\xe0" + bytes(100),
    "not an XLSX": lambda: zipped("a.txt", "a"),
    "damaged": lambda: workbook(S=[["Name"], ["Alder"]])[:-40],
    "at most 20 MB": lambda: b"a" * (20 * 2**20 + 1),
    "at most 100,000 rows": lambda: b"Name\n" + b"a\n" * 100_001,
    "more than 200 columns": lambda: b"Name,Class\n" + b"a," * 201,
    "unpacks to more than 200 MB": lambda: zipped("xl/sharedStrings.xml", bytes(200 * 2**20 + 1)),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(importer, cause):
    assert cause in importer.refused(UNREADABLE[cause]())


def test_the_largest_number_of_rows_is_accepted():
    assert len(read(b"A title\nName\n" + b"a\n" * 100_000)) == 100_000


def test_a_string_that_many_cells_share_counts_each_time(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED", 200_000)
    with pytest.raises(Refusal, match="unpacks to more"):
        read(workbook(S=[["Name", "Notes"], *[["Alder", "x" * 30_000]] * 10]))


@given(st.binary(max_size=60) | st.text("Name,;\t\"'\n\r\0 1/.é²", max_size=40).map(str.encode))
def test_any_bytes_give_rows_or_a_refusal(data):
    for start in (b"", b"Name,Commissioned,Complement,Rank\nAlder,"):
        try:
            rows = read(start + data)
        except Refusal:
            continue
        assert rows
        assert not any("\0" in str(value) for row in rows for value in row.values.values())
