import datetime

import pytest

from ships import bulk
from ships.models import Ship
from tests.support import launch_fleet

TEXTS = ["T'Pol %s", 'R&D "Ōkami" \\u0000', "null", "", "{1,2}", "🚀\n"]


@pytest.mark.parametrize("size", [bulk.FEW, bulk.FEW + 1])
def test_values_are_stored_as_given_however_many_rows_there_are(viewer, size):
    columns = ("story", "hidden", "last_entry", "former_rank")
    rows = [
        (TEXTS[n % 6], n % 2 == 0, datetime.date(2370, 1, 1 + n) if n % 3 else None, n % 4 or None, ship)
        for n, ship in enumerate(launch_fleet(viewer, size))
    ]
    bulk.update(Ship, columns, rows)
    assert list(Ship.objects.order_by("pk").values_list(*columns, "pk")) == rows
    assert list(Ship.objects.order_by("pk").values_list("name", flat=True)) == [
        f"USS Ship {n}" for n in range(1, size + 1)
    ]
