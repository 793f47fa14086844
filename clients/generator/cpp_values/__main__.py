"""Writes the headers into clients/cpp/include."""

from generator.catalogue import ROOT
from generator.cpp.editions import EDITIONS
from generator.cpp_values import auth, data, encoding, time

for edition in EDITIONS:
    for part in (data, time, encoding, auth):
        for header in part.headers(edition):
            path = ROOT / "clients" / "cpp" / "include" / edition.folder / "RTI" / header.path
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists() or path.read_text() != header.text(edition):
                path.write_text(header.text(edition))
