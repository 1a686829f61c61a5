from django.apps import AppConfig


class ThrustConfig(AppConfig):
    name = "tabletop.thrust"

    def ready(self) -> None:
        from tabletop.reopening import keep_voided
        from tabletop.thrust.models import Game

        keep_voided(Game.objects)
