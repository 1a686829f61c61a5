from ninja import Router

from ships.api import fleet, officers, records, writes

router = Router()
for module in (fleet, writes, officers, records):
    router.add_router("", module.router)
