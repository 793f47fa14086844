"""The public headers. In a template, a line that starts with `@2010` or `@2025` belongs to that edition alone."""

import re
from itertools import groupby
from pathlib import Path
from string import Template

from generator.cpp.editions import Edition
from generator.cpp.layout import comment, signature
from generator.cpp.methods import Method, callbacks, services


def _enumeration(name: str, constants: list[str]) -> str:
    return f"enum {name} {{\n" + "".join(f"    {constant},\n" for constant in constants) + "};"


def _pure_virtuals(methods: list[Method]) -> str:
    return "\n\n".join(
        "\n".join([comment(text, 4), *(signature(each, before="virtual ", after=" = 0;", indent=4) for each in alike)])
        for text, alike in groupby(methods, lambda method: method.description)
    )


def lists_header(edition: Edition) -> str:
    """Macros that apply another to the name of each class."""
    return "#pragma once\n" + "".join(
        f"\n#define WSHLA_{title}(X)" + "".join(f" \\\n    X({name})" for name in names) + "\n"
        for title, names in (("HANDLES", edition.handles), ("EXCEPTIONS", edition.exceptions))
    )


def public_headers(edition: Edition) -> dict[str, str]:
    parts = {
        "namespace": edition.namespace,
        "exceptions": "\n".join(f"WSHLA_DECLARE_EXCEPTION({name})" for name in edition.exceptions),
        "handles": "\n".join(f"WSHLA_DECLARE_HANDLE({name})" for name in edition.handles),
        "enumerations": "\n\n".join(_enumeration(*entry) for entry in edition.enumerations.items()),
        "services": _pure_virtuals(services(edition)),
        "callbacks": _pure_virtuals(callbacks(edition)),
        "overrides": "\n".join(signature(method, after=" override;", indent=4) for method in callbacks(edition)),
    }
    written = {}
    for template in sorted((Path(__file__).parent / "templates").iterdir()):
        if edition.year == 2025 or template.name != "RtiConfiguration.h":
            text = re.sub(rf"(?m)^@{edition.year} ?|^@\d{{4}}.*\n", "", template.read_text())
            written[template.name] = Template(text).substitute(parts)
    return written
