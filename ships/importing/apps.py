from django.apps import AppConfig


class ImportingConfig(AppConfig):
    name = "ships.importing"

    def ready(self) -> None:
        from ships.importing.details import follow_void
        from ships.ledger.write import AFTER_VOID
        from ships.models import Kind

        AFTER_VOID[Kind.IMPORT] = follow_void
