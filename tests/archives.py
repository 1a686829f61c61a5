"""Making, unpacking and loading archives."""

import gzip
import hashlib
import io
import json

from campaigns.access import Viewer
from sfcweb.archive.exporting import export_campaign
from sfcweb.archive.importing import import_file


def archive_of(campaign):
    out = io.BytesIO()
    export_campaign(Viewer.console(campaign), out)
    return out.getvalue()


def load(archive, gm=None):
    return import_file(io.BytesIO(archive), gm).campaign


def unpack(archive):
    """The header, and each table's rows as dictionaries."""
    header, *rows = map(json.loads, gzip.decompress(archive).splitlines())
    remaining = iter(rows)
    return header, {
        each["table"]: [dict(zip(each["columns"], next(remaining), strict=True)) for _ in range(each["rows"])]
        for each in header["sections"]
    }


def pack(header, tables):
    """With a true seal, so that what it holds is what gets checked."""
    sections = [
        {"table": name, "columns": list(rows[0]), "rows": len(rows)} for name, rows in tables.items() if rows
    ]
    lines = [
        header | {"sections": sections},
        *(list(row.values()) for rows in tables.values() for row in rows),
    ]
    first, *rest = (json.dumps(line) + "\n" for line in lines)
    seal = hashlib.sha256("".join([*rest, first]).encode()).hexdigest()
    return gzip.compress("".join([first, *rest, f'{{"sha256":"{seal}"}}\n']).encode(), 1)
