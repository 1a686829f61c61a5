"""The whole table of routes, which the access tests, the browser sweep and the benchmarks all walk."""

from tests.routes.endpoints import ENDPOINTS, OWN_ENDPOINTS
from tests.routes.pages import OWN_PAGES, PAGES

OWN = OWN_PAGES + OWN_ENDPOINTS
CALLS = PAGES + ENDPOINTS + OWN
