import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def stored_secret(path: Path) -> str:
    """The secret kept in a file that only its owner can read, made on first use."""
    if not path.exists():
        # Linked into place whole, so that processes starting together agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text()
