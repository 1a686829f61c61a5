from ninja import Router

from tabletop.bridge.api import combats, sheets

router = Router(tags=["Bridge combat"])
for module in (combats, sheets):
    router.add_router("", module.router)
