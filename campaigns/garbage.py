import gc
from collections.abc import Iterator
from contextlib import contextmanager

RARELY = 200_000


@contextmanager
def sparing_collector() -> Iterator[None]:
    """For work that builds many lasting objects, which the garbage collector would scan again and again."""
    usual = gc.get_threshold()
    gc.set_threshold(RARELY)
    try:
        yield
    finally:
        # Of calls that nest or overlap, only the first has seen the usual setting.
        if usual[0] != RARELY:
            gc.set_threshold(*usual)
