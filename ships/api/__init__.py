from ninja import Router

from ships.api import fleet, groups, officers, players, records, writes

router = Router()
for module in (fleet, writes, groups, officers, players, records):
    router.add_router("", module.router)
