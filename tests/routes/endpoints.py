"""Every API endpoint, with who may use it. Between them the bodies use every field that takes an id."""

from tests.discord import ADDRESS
from tests.routes.calls import Call, Who
from tests.routes.scene import DESIGN, SHEET, SPREADSHEET, TASKS

_, READER, ACCOUNT, PLAYER, GM, ADMIN = Who
ENDPOINTS = []
NEWCOMER = {"name": "Ash", "rank": "CAPT"}
SUCCESSION = {"fate": "killed", "successor": {"id": "{officer}"}}
SELECTIONS = ({"ships": ["{ship}"]}, {"filter": {"task_force": "{force}"}})


def _address(path):
    return f"/api/v1{path}" if path.startswith("/") else f"/api/v1/campaigns/{{slug}}/{path}".rstrip("/")


def get(who, *paths):
    ENDPOINTS.extend(Call("GET", _address(path), who) for path in paths)


def send(who, request, /, **body):
    method, _, path = request.partition(" ")
    ENDPOINTS.append(Call(method, _address(path), who, body))


def record(path, /, **body):
    send(GM, f"POST {path}", **body)
    send(GM, f"POST {path}/preview", **body)


# The site
get(ACCOUNT, "/account", "/account/tokens", "/campaigns", "/factions", "/factions/{faction}")
send(ACCOUNT, "POST /account/tokens", name="A script")
send(ACCOUNT, "POST /account/campaigns", secret="{invite}")
send(ACCOUNT, "POST /campaigns", name="Another", date="2372-01-01")
send(ACCOUNT, "POST /archives", file="{archive}")
ENDPOINTS.append(Call("PUT", _address("/account/password"), ACCOUNT, {"old": "wrong", "new": "x"}, 422))
get(ADMIN, "/accounts")
send(ADMIN, "PATCH /accounts/{account}", active=False)
send(ADMIN, "POST /accounts/{account}/reset-link")
send(ADMIN, "DELETE /accounts/{account}")
send(ADMIN, "POST /factions", name="Gorn", copy_from="{faction}")
send(ADMIN, "PATCH /factions/{faction}", name="Gorn")
send(ADMIN, "DELETE /factions/{faction}")

# A campaign
get(READER, "")
get(GM, "members", "invitations", "members/{member}/ships", "archive")
send(GM, "PATCH", name="Renamed")
ENDPOINTS.append(Call("DELETE", _address(""), GM, status=422))
send(GM, "PATCH members/{member}", role="gm")
send(PLAYER, "DELETE members/{member}")
send(GM, "PUT members/{member}/ships", ships=["{consort}"])
send(GM, "POST invitations")
send(GM, "DELETE invitations/{invitation}")
send(GM, "POST calendar", date="2380-01-01")
send(GM, "POST verify")

# The fleet
get(READER, "ships", "ships?task_force={force}", "ships?as_of=2371-02-15", "census")
get(READER, "ships/{ship}", "ships/{ship}/ledger", "task-forces", "ship-classes")
get(READER, "ships.csv?task_force={force}", "ships.xlsx", "ships/{ship}/ledger.csv")
send(GM, "POST ships", name="USS New", complement=90, task_force="{force}", captain={"id": "{officer}"})
send(GM, "PATCH ships/{consort}", task_force="{force}")
send(GM, "DELETE ships/{building}")
record("commissionings", ship="{building}", complement=90, captain={"id": "{officer}"})
record("recommissionings", ship="{retired}", complement=90, captain={"id": "{officer}"})
record("shakedowns", ship="{ship}")
record("status-changes", ship="{ship}", status="docked")
record("faction-changes", ship="{ship}", faction="{faction}")
record("replacements", ship="{ship}")
record("command-changes", ship="{ship}", kind="acting", officer={"id": "{officer}"})
record("command-changes", ship="{ship}", kind="leave", fate="killed", outgoing={"id": "{captain}"})
record("adjustments", ship="{ship}", crew=1, reason="A slip")
for ships in SELECTIONS:
    record("shakedowns/bulk", **ships)
    record("replacements/bulk", **ships)
    send(GM, "POST task-forces/assign", task_force="{force}", **ships)
    send(GM, "POST events/bulk", turn="{turn}", **ships)
    send(GM, "POST battle-drafts/{draft}/ships", **ships)
send(GM, "POST task-forces", name="Reserve")
send(GM, "PATCH task-forces/{force}", name="Reserve")
send(GM, "DELETE task-forces/{force}")
send(GM, "POST ship-classes", name="Cutter", complement=30)
send(GM, "PUT ship-classes/{class}", name="Cutter", complement=30)
send(GM, "DELETE ship-classes/{class}")

get(READER, "officers", "officers?ship={ship}", "officers/{captain}", "officers/{captain}/career")
send(GM, "POST officers", ship="{ship}", **NEWCOMER)
send(GM, "PATCH officers/{officer}", ship="{consort}")
record("transfers", officer="{captain}", ship="{consort}", successor={"id": "{officer}"})
record("promotions", officer="{captain}", rank="RADM")

get(READER, "records", "records/{event}", "records/{battle}")
send(GM, "PATCH records/{event}", story="It was a long night.")
record("records/{event}/void", reason="A slip")
record(
    "records/{battle}/amend", reason="A slip", ships=[{"ship": "{ship}", **SUCCESSION}], remove=["{consort}"]
)

get(GM, "imports", "imports/{upload}", "imports/{upload}/rows")
send(GM, "POST imports", file=SPREADSHEET)
send(GM, "PATCH imports/{upload}", faction="{faction}")
send(GM, "PATCH imports/{upload}/rows", skip=[2])
send(GM, "POST imports/{upload}/post")
send(GM, "DELETE imports/{upload}")

# Events and battles
get(READER, "ships/{ship}/odds", "candidates", "candidates?task_force={force}", "battles/{battle}")
record("events", ship="{ship}", **SUCCESSION)
record("tests", ship="{ship}", skill="crew", **SUCCESSION)
record("battles", ships=[{"ship": "{ship}", **SUCCESSION}, {"ship": "{consort}"}])
record("wargames", ships=["{ship}", "{consort}"])
send(GM, "POST battles/{battle}/amend")
send(GM, "POST battles/{voided}/reopen")
get(GM, "battle-drafts", "battle-drafts/{draft}")
send(GM, "POST battle-drafts", ships=[{"ship": "{ship}"}], remove=["{consort}"])
send(GM, "PATCH battle-drafts/{draft}", ships=[{"ship": "{ship}"}], remove=["{consort}"])
send(GM, "POST battle-drafts/{draft}/paste", text="USS Tern\t5")
send(GM, "POST battle-drafts/{draft}/preview")
send(GM, "POST battle-drafts/{draft}/post")
send(GM, "DELETE battle-drafts/{draft}")

get(READER, "turns", "turns/{published}")
get(PLAYER, "handed-rolls")
get(GM, "event-table", "turns/{turn}", "turns/{turn}/rows", "turns/{turn}/rows/1", "turns/{turn}/preview")
send(GM, "PUT event-table", items=[{"title": "Patrol"}])
send(GM, "POST event-table/starter")
send(GM, "POST turns", ships=["{ship}"])
send(GM, "PATCH turns/{turn}", title="Summer")
send(GM, "POST turns/{turn}/rows", ships=["{consort}"])
send(GM, "PATCH turns/{turn}/rows", level="simple")
send(GM, "PATCH turns/{rolled}/rows/1", **SUCCESSION)
send(GM, "PATCH turns/{turn}/rows/1", ship="{consort}")
send(GM, "POST turns/{published}/undo")
send(GM, "POST turns/{rolled}/publish")
send(GM, "POST turns/{spare_turn}/draw", count=1, among={"task_force": "{force}"})
for path in ("roll", "hand", "rows/3/restore", "rows/1/roll", "rows/1/hand"):
    send(GM, f"POST turns/{{turn}}/{path}")
for path in ("", "/rows", "/rows/1", "/rows/2/hand"):
    send(GM, f"DELETE turns/{{turn}}{path}")

get(READER, "markup/ships?task_force={force}", "markup/ships/{ship}", "markup/battles/{battle}")
get(READER, "markup/digest?since=2371-01-01", "markup/digest?record={turn_record}")
get(GM, "discord", "discord/posts")
send(GM, "PUT discord", address=ADDRESS)
send(GM, "DELETE discord")
send(GM, "POST records/{battle}/share")
send(GM, "POST discord/posts/{post}/retry")

# Bridge combat
get(READER, "combats", "combats/{combat}", "combats/{combat}/log")
get(PLAYER, "combats/{combat}/actions")
get(GM, "combat-sheets")
get(PLAYER, "ships/{ship}/combat-sheet", "officers/{officer}/combat-sheet")
send(GM, "POST combats", title="Raid", ships=[{"ship": "{ship}"}])
send(GM, "POST combats/{combat}/commands", command={"do": "narrate", "text": "A hush"})
send(GM, "POST combats/{combat}/ships", ships=[{"ship": "{consort}"}])
send(GM, "POST combats/{combat}/undo")
record("combats/{combat}/close")
send(GM, "POST combats/{closed_combat}/reopen")
send(GM, "POST combat-sheets", name="Cutter", sheet=SHEET)
send(GM, "DELETE combat-sheets/{sheet}")
send(GM, "PUT ships/{ship}/combat-sheet", sheet=SHEET)
ENDPOINTS.append(Call("POST", _address("ships/{ship}/combat-sheet/repairs"), GM, status=422))
send(GM, "DELETE ships/{ship}/combat-sheet/damage")
send(GM, "PUT officers/{officer}/combat-sheet", profile={"stations": ["helm"]})

# Full Thrust
get(READER, "thrust", "thrust/rules", "thrust/{game}", "thrust/{game}/log")
send(GM, "PUT thrust/rules", middle=50, top=70)
send(GM, "POST thrust", title="Raid", sides=["Blue", "Red"])
send(GM, "PUT thrust/{game}", title="Raid", sides=["Blue", "Red"])
send(GM, "DELETE thrust/{closed_game}")
send(GM, "POST thrust/{game}/ships", ships=[{"side": 0, "ship": "{consort}", **DESIGN}])
send(GM, "POST thrust/{game}/actions", action={"do": "next_turn"})
send(PLAYER, "POST thrust/{game}/actions", action={"do": "mark_hull", "ship": 1, "damage": 1})
send(READER, "POST thrust/{game}/repair-odds", ship=1, jobs=[{"system": "Drive"}])
send(GM, "POST thrust/{game}/undo", step="{game_step}")
record("thrust/{game}/close", ships=[{"ship": 1, **SUCCESSION}])
send(GM, "POST thrust/{closed_game}/reopen")

# Officer checks
get(READER, "checks/tasks", "checks/tasks?officer={officer}")
for system, challenge in TASKS.items():
    sheet, tasks = f"checks/{system}/officers/{{officer}}", f"checks/{system}/tasks"
    task, tried = f"{tasks}/{{{system}}}", f"{tasks}/{{{system}_tried}}"
    get(READER, f"checks/{system}/rules", sheet, f"{sheet}/log", task, f"{task}/log")
    send(GM, f"PUT checks/{system}/rules")
    send(GM, f"PATCH {sheet}")
    send(GM, f"POST {sheet}/undo", step=f"{{{system}_step}}")
    send(READER, f"POST {sheet}/odds", **challenge)
    send(GM, f"POST {sheet}/tasks", challenge=challenge)
    send(GM, f"PUT {task}", title="Renamed", challenge=challenge)
    send(PLAYER, f"POST {task}/attempts")
    send(GM, f"POST {task}/close")
    send(GM, f"POST {tried}/undo", step=f"{{{system}_tried_step}}")
send(GM, "POST checks/starflight/tasks/{starflight_tried}/withhold")
send(PLAYER, "POST checks/fasa/tasks/{fasa_tried}/luck")
send(GM, "POST checks/fasa/tasks/{fasa_tried}/information")

OWN_ENDPOINTS = [
    Call("DELETE", _address("/account/tokens/{token}"), PLAYER),
    Call("POST", _address("handed-rolls/{handed}"), PLAYER),
]
"""The scene's player may, and not even the GM."""
