from generator.catalogue import ROOT
from generator.cpp.adapter import calls_source, federate_header
from generator.cpp.callbacks import callbacks_source, default_callbacks_source
from generator.cpp.editions import EDITIONS
from generator.cpp.headers import lists_header, public_headers
from generator.cpp.services import services_header

BANNER = "// Written by clients/generate. Do not edit.\n"

for edition in EDITIONS:
    files = {f"include/{edition.folder}/RTI/{name}": text for name, text in public_headers(edition).items()} | {
        f"generated/{edition.year}/callbacks.cpp": callbacks_source(edition),
        f"generated/{edition.year}/default_callbacks.cpp": default_callbacks_source(edition),
        f"generated/{edition.year}/lists.h": lists_header(edition),
        f"generated/{edition.year}/services.h": services_header(edition),
    }
    if edition.year == 2010:
        files["generated/adapter/calls.cpp"] = calls_source(edition)
        files["generated/adapter/federate.h"] = federate_header(edition)
    for name, text in files.items():
        path = ROOT / "clients" / "cpp" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        # An unchanged file keeps its time, so that it is not compiled again.
        if not path.exists() or path.read_text() != BANNER + text:
            path.write_text(BANNER + text)
