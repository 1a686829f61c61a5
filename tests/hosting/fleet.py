"""A campaign made over HTTP, whose figures can be worked out from the rules alone."""

COMMISSIONED, SKILL = 2300, 40


class Fleet:
    def __init__(self, site, name, ships, complement=442):
        self.site, self.client, self.year = site, site.client(), COMMISSIONED + 1
        made = self.client.post(
            str(self.client.base_url).rstrip("/"), json={"name": name, "date": self.today}
        )
        self.slug = made.raise_for_status().json()["slug"]
        self.ships = [self.commission(f"USS {name} {number}", complement) for number in range(ships)]

    @property
    def today(self):
        return f"{self.year}-06-01"

    def post(self, path, **body):
        response = self.client.post(f"{self.slug}/{path}", json=body)
        assert response.is_success, response.text
        return response.json()

    def get(self, path, **query):
        return self.client.get(f"{self.slug}/{path}", params=query).raise_for_status().json()

    def commission(self, name, complement):
        day, captain = f"{COMMISSIONED}-06-01", {"name": f"Captain of {name}", "rank": "CAPT", "skill": SKILL}
        known = {"commissioned": day, "computed": day, "crew_skill": SKILL, "shakedown": False}
        return self.post("ships", name=name, complement=complement, captain=captain, **known)["id"]

    def advance(self, years):
        self.year += years
        self.post("calendar", date=self.today)

    @property
    def gains_due(self):
        """One for every second January after commissioning."""
        return (self.year - COMMISSIONED) // 2

    def gains_recorded(self, ship):
        return self.site.count(f"ships_entry WHERE kind = 'january' AND ship_id = {ship}")
