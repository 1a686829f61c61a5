from importlib import import_module

from django.apps import AppConfig


class ShipsConfig(AppConfig):
    name = "ships"

    def ready(self) -> None:
        # Defining an order registers it, and a worker or command may meet any kind of entry.
        for module in ("service", "crew", "command"):
            import_module(f"ships.orders.{module}")

        from campaigns.members import member_removed
        from ships.players import release

        member_removed.connect(release)
