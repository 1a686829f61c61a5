"""What every page must pass in a browser."""

from axe_playwright_python.sync_playwright import Axe

AXE = Axe().axe_script
# Sifted in the page, because fetching axe's whole report takes longer than making it.
GRAVE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id} at ${nodes[0].target}`)"""


def layout_faults(page):
    """Sideways scroll, and whatever axe finds serious or critical."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    faults = page.evaluate(GRAVE)
    if (width := page.evaluate("document.documentElement.scrollWidth")) > page.viewport_size["width"]:
        faults.append(f"scrolls sideways to {width} px")
    return faults


def check_layout(page):
    assert layout_faults(page) == []
