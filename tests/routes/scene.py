"""One of everything that a route can name, added through the API to a campaign with every system on."""

from dataclasses import dataclass, replace

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from campaigns.accounts import reset_link
from campaigns.models import Campaign, Faction, Role, System, User
from campaigns.tokens import issue_token
from rulebook.bridge.presets import PRESETS
from tabletop.bridge.models import ClassSheet
from tests.archives import archive_of
from tests.discord import ADDRESS
from tests.routes.calls import as_the_page_fills_it
from tests.support import Api, signed_in

SHEET = PRESETS["Frigate"].model_dump(mode="json")
SPREADSHEET = b"Name,Complement,Computed,Crew,Command\nUSS Newcomer,200,2371-01-01,60,60\n"
DESIGN = {"hull": 20, "mass": 60, "points": 200}
TASKS = {
    "starflight": {"skill": "astrogation", "difficulty": 60},
    "fasa": {"skill": "Welding", "minutes": 30},
}


@dataclass
class Person:
    browser: Client
    api: Client

    @classmethod
    def of(cls, user):
        if user is None:
            return cls(Client(), Client())
        return cls(signed_in(user), Client(headers={"Authorization": f"Bearer {issue_token(user)}"}))


class Scene:
    """`ids` belong to this campaign alone. `values` are those, and whatever else a call needs."""

    def __init__(self, campaign, gm):
        self.campaign, self.gm, self.api = campaign, gm, Api(gm, campaign.slug)
        self.player = User.objects.create_user(f"{campaign.slug}-helm")
        campaign.memberships.create(user=self.player, role=Role.PLAYER)
        self.api.patch("", systems=System.values)
        self.ids, self._desk = {"member": self.player.pk}, Person.of(gm)
        self.values = {"slug": campaign.slug, "today": str(campaign.date)}
        for part in (self._fleet, self._drafts, self._bridge, self._thrust, self._checks, self._site):
            part()
        self.values |= self.ids

    def ready(self, call, value_of=None):
        """With its blanks filled. A page's POST starts from what its form holds when the GM opens it."""
        sent = call.filled(value_of or self.values.__getitem__)
        if call.method != "POST" or call.is_api:
            return sent
        path = call.filled(self.values.__getitem__).path
        shown = as_the_page_fills_it(self._desk.browser.get(path), path.split("?")[0])
        return replace(sent, body=shown | sent.body)

    def _put(self, path, **body):
        response = self.api.send("put", path, body)
        assert response.status_code == 200, response.content

    def _fleet(self):
        api, ids = self.api, self.ids
        ids["force"] = api.post("task-forces", name="Picket line")["id"]
        ids["class"] = api.post("ship-classes", name="Tender", complement=90)["id"]
        ids["ship"] = api.commission("USS Tern", players=[self.player.username], task_force=ids["force"])
        for name in ("consort", "retired", "fighter", "veteran"):
            ids[name] = api.commission(f"USS {name.title()}")
        ids["building"] = api.post("ships", name="USS Keel", complement=90, building=True)["id"]
        ids["captain"] = api.ship(ids["ship"])["commander_id"]
        for name, ship in (("officer", "ship"), ("mate", "consort"), ("hand", "fighter")):
            new = {"name": f"{name.title()} Vale", "rank": "CDR", "player": self.player.username}
            ids[name] = api.post("officers", ship=ids[ship], **new)["id"]
        api.post("status-changes", ship=ids["retired"], status="decommissioned", date="2371-01-01")
        ids["event"] = api.post("events", ship=ids["ship"], casualties=20, date="2371-02-01")["record"]
        for name in ("battle", "voided"):
            ships = [{"ship": ids["consort"], "casualties": 1}, {"ship": ids["veteran"]}]
            ids[name] = api.post("battles", title="Battle of Karst", ships=ships, date="2371-03-01")["record"]
        api.void(ids["voided"])

    def _drafts(self):
        api, ids = self.api, self.ids
        ids["draft"] = api.post("battle-drafts", ships=[{"ship": ids["consort"]}])["id"]
        api.post("event-table/starter")
        for name in ("published", "rolled"):
            ids[name] = api.post("turns", ships=[ids["veteran" if name == "published" else "ship"]])["id"]
            api.post(f"turns/{ids[name]}/roll")
        ids["turn_record"] = api.post(f"turns/{ids['published']}/publish")["record"]
        ids["turn"] = api.post("turns", ships=[ids["ship"], ids["ship"], ids["consort"]])["id"]
        ids["spare_turn"] = api.post("turns")["id"]
        # Row 1 is open, row 2 is handed to the player, and row 3 is rolled and set aside.
        api.post(f"turns/{ids['turn']}/rows/2/hand")
        api.post(f"turns/{ids['turn']}/rows/3/roll")
        api.send("delete", f"turns/{ids['turn']}/rows/3")
        ids["handed"] = Api(self.player, self.campaign.slug).get("handed-rolls")["items"][0]["id"]
        sent = api.client.post(f"{api.root}/imports", {"file": SimpleUploadedFile("fleet.csv", SPREADSHEET)})
        ids["upload"] = sent.json()["id"]
        self._put("discord", address=ADDRESS)
        ids["post"] = api.post(f"records/{ids['event']}/share")["id"]

    def _bridge(self):
        api, ids = self.api, self.ids
        api.post("combat-sheets", name="Tender", sheet=SHEET)
        ids["sheet"] = ClassSheet.objects.get(campaign=self.campaign, name="Tender").pk
        ids["closed_combat"] = api.post("combats", title="Drill", ships=[{"sheet": "Raider"}])["id"]
        api.post(f"combats/{ids['closed_combat']}/close", post=False)
        combat = api.post("combats", title="Ambush", ships=[{"ship": ids["fighter"]}, {"sheet": "Raider"}])
        ids["combat"], path = combat["id"], f"combats/{combat['id']}"
        combat = api.post(f"{path}/commands", command={"do": "next_round"})["combat"]
        while asked := combat["question"]:
            answer = {"do": "answer", "question": asked["id"], "choice": asked["default"]}
            combat = api.post(f"{path}/commands", command=answer)["combat"]
        (self.values["ship_key"],) = combat["fleet"]
        self.values["officer_key"] = Api(self.player, self.campaign.slug).get(path)["officers"][0]

    def _thrust(self):
        api, ids = self.api, self.ids
        for name in ("game", "closed_game"):
            ids[name] = api.post("thrust", title="Drift", sides=["Blue", "Red"])["id"]
        api.post(f"thrust/{ids['closed_game']}/close", post=False)
        ships = [{"side": 0, "ship": ids["ship"], **DESIGN}, {"side": 1, "name": "Talon", **DESIGN}]
        api.post(f"thrust/{ids['game']}/ships", ships=ships)
        api.post(f"thrust/{ids['game']}/actions", action={"do": "mark_hull", "ship": 2, "damage": 1})
        self.values["game_step"] = api.get(f"thrust/{ids['game']}/log")["items"][0]["id"]

    def _checks(self):
        api, ids = self.api, self.ids
        officer = f"officers/{ids['officer']}"
        api.patch(f"checks/starflight/{officer}", scores={"astrogation": 40})
        welder = {
            "characteristics": {"luck": 50, "intelligence": 50},
            "skills": [{"name": "Welding", "rating": 45}],
        }
        api.patch(f"checks/fasa/{officer}", **welder)
        for system, challenge in TASKS.items():
            self.values[f"{system}_step"] = api.get(f"checks/{system}/{officer}/log")["items"][0]["id"]
            for name in (system, f"{system}_tried"):
                ids[name] = api.post(f"checks/{system}/{officer}/tasks", challenge=challenge)["id"]
            api.post(
                f"checks/{system}/tasks/{ids[name]}/attempts", dice=[{"fasa": 85, "starflight": 90}[system]]
            )
            self.values[f"{name}_step"] = api.get(f"checks/{system}/tasks/{ids[name]}/log")["items"][0]["id"]

    def _site(self):
        invitation = self.api.post("invitations", places=9)
        self.ids["invitation"] = invitation["id"]
        self.ids["token"] = self.player.tokens.earliest("pk").pk
        empty = Campaign.objects.create(slug=f"{self.campaign.slug}-old", name="Old", date=self.campaign.date)
        admin = User.objects.create_superuser(f"{self.campaign.slug}-admin")
        forgetful = User.objects.create_user(f"{self.campaign.slug}-forgetful").pk
        self.values |= {
            "invite": invitation["secret"],
            "reset": reset_link(admin, forgetful),
            "account": forgetful,
            "faction": Faction.objects.get_or_create(name="Unaligned")[0].pk,
            "archive": archive_of(empty),
        }
