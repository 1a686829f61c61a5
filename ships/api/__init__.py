from ninja import Router

from ships.api import fleet, groups, officers, records, writes

router = Router()
for module in (fleet, writes, groups, officers, records):
    router.add_router("", module.router)
