from campaigns.access import Viewer
from campaigns.models import System


def switch_on(viewer: Viewer, *systems: System) -> None:
    """Show the systems that a demo example uses."""
    campaign = viewer.campaign
    campaign.systems = [system for system in System.values if system in (*campaign.systems, *systems)]
    campaign.save(update_fields=["systems"])
