"""Importing through the API, as a script would."""

import io

from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from ships.importing import job

# Invented, with the faults of a list that was typed by hand over years.
UNTIDY = """
NCC_number, name, class, type, builder, laid_down, launched, commissioned, status
41020, Marigold, marigold, dreadnought, 'Kestrel Yards - Io','May 2360', 'July 2363', 'June 2364', active
41377, 'Long_Meadow','Long_Meadow',frigate,"Orlo Docks, Vega",May 2355, July2358, january2359, active
41378, O'Dare,  Long_Meadow, frigate, "Sa'rel Works - Vega",may 2355, July 2358, feb 2359,  lost
41502 ,Teasel  ,teasel, escort,  " Brannock Slip, Io ",  April 2361   ,  May 2363 ,  March 2364  ,   Active
41503,Sorrel,teasel, escort, "Mo’ran Yards, Cait ", April 2361 , May 2363 , Agust 2364 , Active
41610 , Heron ,teasel, escort, "Brannock Slip, Io ", June 2362 , June 2364 , October 2364 , Lost
41990 , Heron ,teasel, escort, "Brannock Slip, Io ", June 2365 , June 2367 , October 2367 , Active*
42200, Larkspur, teasel, escort, 'Kestrel Yards - Io', March 2369, May 2372, April 2373, active
42301 , Wayfarer ,teasel,escort,  "Brannock Slip, Io ",  March 2371     ,0,0, Building
"""


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


class Importer:
    """Each call but `upload` is about the file that was last uploaded."""

    def __init__(self, api):
        self.api = api

    def send(self, data, name="fleet.csv", **headers):
        file = SimpleUploadedFile(name, data.encode() if isinstance(data, str) else data)
        return self.api.client.post(f"{self.api.root}/imports", {"file": file}, headers=headers)

    def upload(self, data, **options):
        response = self.send(data)
        assert response.status_code == 201, response.text
        self.id = response.json()["id"]
        self.path = f"imports/{self.id}"
        return self.set(**options) if options else response.json()

    def refused(self, data):
        response = self.send(data)
        assert 400 <= response.status_code < 500, response.text
        return response.json()["detail"]

    def set(self, **options):
        return self.api.patch(self.path, **options)

    def mend(self, **mending):
        return self.api.patch(f"{self.path}/rows", **mending)

    def state(self):
        return self.api.get(self.path)

    def rows(self, data=None, **options):
        if data is not None:
            self.upload(data, **options)
        return self.api.get(f"{self.path}/rows", limit=1000)["items"]

    def causes(self, data=None, **options):
        """For each row, its problems in one string."""
        return [" ".join(each["cause"] for each in row["problems"]) for row in self.rows(data, **options)]

    def post(self):
        response = self.api.send("post", f"{self.path}/post")
        assert response.status_code == 202, response.text
        job.run(self.id)
        state = self.state()
        assert state["state"] == "done", state["error"]
        return state

    def bring(self, data, **options):
        self.upload(data, **options)
        return self.post()

    def fleet(self):
        return {ship["name"]: ship for ship in self.api.get("ships", limit=1000)["items"]}
