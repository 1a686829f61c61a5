from importlib import import_module

from django.apps import AppConfig


class EventsConfig(AppConfig):
    name = "events"

    def ready(self) -> None:
        import_module("events.orders")
        from events.turns.publishing import follow_void
        from ships.ledger.write import AFTER_VOID
        from ships.models import Kind

        AFTER_VOID[Kind.TURN] = follow_void
