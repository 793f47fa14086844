"""Writes the headers into clients/cpp/include."""

from pathlib import Path

from . import auth, data, encoding, time
from .header import EDITIONS

INCLUDE = Path(__file__).parents[2] / "cpp" / "include"

for edition in EDITIONS:
    for part in (data, time, encoding, auth):
        for header in part.headers(edition):
            path = INCLUDE / edition.folder / "RTI" / header.path
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(header.text(edition))
