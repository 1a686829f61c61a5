"""Every page and form, with who may use it."""

from tests.discord import ADDRESS
from tests.routes.calls import Call, Who
from tests.routes.scene import DESIGN, SPREADSHEET

ANYONE, READER, ACCOUNT, PLAYER, GM, _ = Who
PAGES = []


def _address(path):
    return path if path.startswith(("/", "{")) else f"/c/{{slug}}/{path}"


def get(who, *paths, status=None):
    PAGES.extend(Call("GET", _address(path), who, status=status) for path in paths)


def post(who, path, refused_with=None, /, **fields):
    PAGES.append(Call("POST", _address(path), who, fields, refused_with))


def form(path, /, **fields):
    """A GM's page that posts to itself."""
    get(GM, path)
    post(GM, path, **fields)


# The site
get(ANYONE, "/", "/campaigns/", "/rules/", "/healthz", "/accounts/login/", "/join/{invite}/", "{reset}")
get(ANYONE, "/favicon.ico", "/api/v1/docs", "/api/v1/openapi.json")
get(ANYONE, "/setup/used/", "/api/v1/", status=404)
post(ANYONE, "/accounts/login/", username="nobody", password="wrong")
post(ANYONE, "/accounts/logout/")
post(
    ANYONE, "/join/{invite}/", username="recruit", password1="nine slow comets", password2="nine slow comets"
)
get(ACCOUNT, "/campaigns/new/", "/campaigns/import/", "/accounts/", "/accounts/password/")
post(ACCOUNT, "/campaigns/new/", name="Another")
post(ACCOUNT, "/campaigns/import/", file="{archive}")
post(ACCOUNT, "/accounts/", name="A script")
post(ACCOUNT, "/accounts/password/", 422, old_password="wrong")

# A campaign
get(READER, "", "rules/")
form("settings/")
get(GM, "delete/")
post(GM, "delete/", 422)
form("notes/", notes="Plans")
form("members/")
form("members/{member}/ships/", ships=["{consort}"])
post(GM, "members/{member}/role/", role="gm")
post(GM, "invitations/{invitation}/revoke/")
form("calendar/", date="2380-01-01")
form("verify/")
get(GM, "archive/")

# The fleet
get(READER, "ships/", "ships/?task_force={force}", "ships/?as_of=2371-02-15", "ships/search/?q=uss")
get(READER, "ships/{ship}/", "ships/{ship}/?result={event}", "ships/task-forces/", "ships/classes/")
get(READER, "ships.csv", "ships.xlsx", "ships/{ship}/ledger.csv", "ships/{ship}/ledger.xlsx")
get(GM, "ships/matching/?task_force={force}")
form("ships/new/", name="USS New", complement=90, captain_name="Ash", task_force="{force}")
form("ships/{ship}/edit/", task_force="{force}")
post(GM, "ships/{building}/cancel/")
form("ships/{building}/record/commission/", captain="new", captain_name="Ash")
form("ships/{retired}/record/recommission/", captain="new", captain_name="Ash")
form("ships/{ship}/record/shakedown/")
form("ships/{ship}/record/status/", status="docked")
form("ships/{ship}/record/faction/", faction="{faction}")
form("ships/{ship}/record/replacements/")
form("ships/{ship}/record/command/", kind="acting", officer="{officer}")
form("ships/{ship}/record/adjustment/", crew=1, reason="A slip")
form("ships/shakedown/", ships=["{ship}"])
form("ships/replacements/", ships=["{ship}"])
form("ships/task-forces/assign/", ships=["{consort}"], task_force="{force}")
post(GM, "ships/task-forces/", name="Reserve")
form("ships/task-forces/{force}/", name="Reserve")
post(GM, "ships/classes/", name="Cutter", complement=30)
form("ships/classes/{class}/")

get(READER, "officers/", "officers/?ship={ship}", "officers/{captain}/")
form("ships/{ship}/officers/new/", name="Ash", rank="LT")
form("officers/{officer}/edit/", ship="{consort}")
form("officers/{captain}/promote/", rank="RADM")
form("officers/{captain}/transfer/", ship="{consort}", successor="{officer}")

get(READER, "log/", "records/{event}/", "records/{battle}/", "records/{voided}/")
form("records/{event}/void/", reason="A slip")
form("records/{event}/amend/", casualties="5", reason="A slip")
form("records/{battle}/amend/?ship={ship}", reason="Left out")
form("records/{event}/story/", story="It was a long night.")

get(GM, "import/", "import/{upload}/", "import/{upload}/progress/")
post(GM, "import/", file=SPREADSHEET)
post(GM, "import/{upload}/", do="post")
form("import/{upload}/rows/2/")
post(GM, "import/{upload}/discard/")

# Events and battles
get(READER, "events/", "events/?ship={ship}", "events/who/", "battles/", "battles/{battle}/")
get(GM, "ships/{ship}/odds/")
form("ships/{ship}/event/", title="Patrol")
post(GM, "records/{event}/aftermath/", casualties="20", fate="killed", successor="{officer}")
form("events/each/", ships=["{ship}"])
form("battles/wargame/", ships=["{ship}", "{consort}"])
post(GM, "battles/{battle}/amend/")
post(GM, "battles/{voided}/reopen/")
post(GM, "battles/drafts/", ships=["{ship}"])
post(GM, "battles/drafts/", add_force="{force}")
get(GM, "battles/drafts/{draft}/", "battles/drafts/{draft}/sync/?since=0")
post(GM, "battles/drafts/{draft}/sync/", edits='{"ships": [{"ship": {ship}, "casualties": "3"}]}')
post(GM, "battles/drafts/{draft}/sync/", action="post")
post(GM, "battles/drafts/{draft}/discard/")

get(READER, "turns/", "turns/{published}/", "records/{turn_record}/turn/")
get(PLAYER, "turns/rolls/")
get(GM, "turns/{turn}/", "turns/{turn}/rows/1/")
form("turns/new/")
form("turns/table/")
post(GM, "turns/table/starter/")
form("turns/{turn}/edit/", title="Summer")
post(GM, "turns/{turn}/discard/")
post(GM, "turns/{turn}/assign/", ships=["{consort}"], level="routine")
post(GM, "turns/{published}/undo/")
post(GM, "turns/{turn}/draw/", count=1)
post(GM, "turns/{turn}/reassign/", level="simple")
post(GM, "turns/{turn}/rows/", do="roll")
post(GM, "turns/{turn}/rows/1/", do="roll")
form("turns/{turn}/rows/1/edit/", ship_1="{consort}")
form("turns/{rolled}/preview/")

get(READER, "markup/ships/", "markup/ships/{ship}/", "markup/battles/{battle}/")
get(READER, "markup/digest/?since=2371-01-01", "markup/digest/?record={turn_record}")
form("discord/", address=ADDRESS)
get(GM, "discord/posts/{post}/")
post(GM, "discord/remove/")
post(GM, "records/{battle}/share/")

# Bridge combat
get(READER, "bridge/", "bridge/{combat}/", "bridge/{combat}/pulse/", "bridge/{combat}/log/")
form("bridge/new/", title="Raid", crewed=["{ship}"], others=["{consort}"])
post(GM, "bridge/{combat}/command/", do="narrate", text="A hush")
post(GM, "bridge/{combat}/undo/")
post(GM, "bridge/{closed_combat}/reopen/")
form("bridge/{combat}/close/")
form("bridge/{combat}/ships/", others=["{consort}"])
form("bridge/{combat}/ships/{ship_key}/")
form("bridge/{combat}/ships/{ship_key}/officers/", name="Ash")
form("bridge/{combat}/ships/{ship_key}/officers/{officer_key}/")
get(GM, "bridge/sheets/")
form("bridge/sheets/edit/", name="Cutter")
post(GM, "bridge/sheets/{sheet}/delete/")
form("bridge/sheets/ship/{ship}/")
post(GM, "bridge/sheets/ship/{ship}/mend/", do="clear")
form("bridge/sheets/officer/{officer}/")

# Full Thrust
get(READER, "thrust/", "thrust/{game}/", "thrust/{game}/sheet/", "thrust/{game}/log/")
post(GM, "thrust/", title="Raid", side_0="Blue", side_1="Red")
post(GM, "thrust/{game}/", do='{"do": "next_turn"}')
post(PLAYER, "thrust/{game}/", do='{"do": "mark_hull", "ship": 1, "damage": 1}')
form("thrust/rules/")
form("thrust/{game}/edit/")
form("thrust/{game}/close/")
form("thrust/{closed_game}/delete/")
form("thrust/{game}/ships/", ships=["{consort}"], **DESIGN)
form("thrust/{game}/ships/1/", points=210)
get(PLAYER, "thrust/{game}/ships/1/repair/")
post(PLAYER, "thrust/{game}/ships/1/repair/", parties_0="1")

# Officer checks
get(READER, "checks/", "checks/?officer={officer}")
for system, task in (
    ("starflight", {"skill": "astrogation", "dc": 50}),
    ("fasa", {"skill": "Welding"}),
):
    sheet, set_task = f"checks/{system}/officers/{{officer}}/", f"checks/{system}/tasks/{{{system}}}/"
    get(READER, sheet, set_task)
    post(GM, sheet, step=f"{{{system}_step}}")
    post(PLAYER, set_task, do="attempt")
    post(GM, set_task, do="close")
    form(f"checks/{system}/rules/")
    form(f"{sheet}edit/")
    form(f"{sheet}task/", minutes=10, **task)
    form(f"{set_task}edit/", minutes=20)

OWN_PAGES = [
    Call("POST", "/accounts/tokens/{token}/revoke/", PLAYER),
    Call("GET", _address("turns/rolls/{handed}/"), PLAYER),
    Call("POST", _address("turns/rolls/{handed}/"), PLAYER),
]
"""The scene's player may, and not even the GM."""
get(PLAYER, "members/{member}/remove/")
post(PLAYER, "members/{member}/remove/")
