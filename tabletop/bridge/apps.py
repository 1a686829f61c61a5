from django.apps import AppConfig


class BridgeConfig(AppConfig):
    name = "tabletop.bridge"

    def ready(self) -> None:
        from tabletop.bridge.models import Engagement
        from tabletop.reopening import keep_voided

        keep_voided(Engagement.objects)
