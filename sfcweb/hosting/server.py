"""The web server: Granian, with one supervising process and one or more that answer requests."""

import gc
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from django.core.handlers.wsgi import WSGIHandler
from django.urls import reverse
from django.utils.module_loading import import_string
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from campaigns import jobs

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
THREADS = 8
"""For each process. Each thread keeps a database connection, and PostgreSQL allows 100 by default."""
SECONDS_TO_FINISH = 8
"""For requests under way at a stop. Docker allows ten."""


def check_free(host: str, port: int) -> None:
    """Raise OSError if the port is taken. Granian would silently share it with another Granian."""
    socket.create_server((host, port)).close()


def serve(host: str, port: int, processes: int, on_ready: Callable[[], None]) -> None:
    server = Server(
        "sfcweb.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes,
        blocking_threads=THREADS,
        blocking_threads_idle_timeout=600,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
    )
    threading.Thread(target=_when_listening, args=(port, on_ready), daemon=True).start()
    server.serve(target_loader=_load_application, wrap_loader=False)


def _when_listening(port: int, then: Callable[[], None]) -> None:
    while True:
        with suppress(OSError), socket.create_connection((LOOPBACK, port), timeout=1):
            break
        time.sleep(0.05)
    then()


def _load_application() -> WSGIHandler:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    from sfcweb.wsgi import application

    # Imports every view now, so that the first visitor does not wait for it.
    reverse("login")
    # What is loaded so far lives for ever. Searching it for garbage would stall a request for 0.1 s.
    gc.freeze()
    jobs.enqueue(import_string("events.sharing.tasks.resume_posts"))
    jobs.enqueue(import_string("ships.importing.tasks.resume_imports"))
    return application


def _stop_with_parent() -> None:
    """If the supervisor is killed outright, its children must not go on holding the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
