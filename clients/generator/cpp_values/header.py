"""The text of a header and of a class."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from generator.cpp.editions import Edition
from generator.cpp.layout import comment


def is_hla4(edition: Edition) -> bool:
    return edition.year == 2025


def owner(edition: Edition, name: str) -> str:
    """The smart pointer in which a factory returns an object."""
    return f"{'std::unique_ptr' if is_hla4(edition) else 'RTI_UNIQUE_PTR'}<{name}>"


def chained(edition: Edition, name: str) -> str:
    """The result of a method that changes an encoder. HLA 4 returns the encoder, so that calls can be chained."""
    return f"{name}&" if is_hla4(edition) else "void"


@dataclass(frozen=True)
class Header:
    path: str
    includes: Sequence[str]
    """Those that end in `.h` are relative to `RTI/`."""
    parts: Sequence[str]

    def text(self, edition: Edition) -> str:
        own = sorted({"SpecificConfig.h", *(name for name in self.includes if name.endswith(".h"))})
        standard = sorted(name for name in self.includes if not name.endswith(".h"))
        body = "\n\n".join(part for part in self.parts if part)
        sections = [
            "// Written by clients/generate. Do not edit.\n#pragma once",
            "\n".join(f"#include <RTI/{name}>" for name in own),
            "\n".join(f"#include <{name}>" for name in standard),
            f"namespace {edition.namespace} {{",
            body,
            f"}} // namespace {edition.namespace}",
        ]
        return "\n\n".join(section for section in sections if section) + "\n"


def note(text: str) -> str:
    """A comment on the member that follows it."""
    return textwrap.dedent(comment(text, indent=4))


def forward(*names: str) -> str:
    return "\n".join(f"class {name};" for name in names)


def decorated(members: Iterable[str], before: str, after: str) -> list[str]:
    return [member if member.startswith("///") else f"{before}{member}{after};" for member in members]


def plain(*members: str) -> list[str]:
    return decorated(members, "", "")


def virtual(*members: str) -> list[str]:
    return decorated(members, "virtual ", "")


def pure(*members: str) -> list[str]:
    return decorated(members, "virtual ", " = 0")


def override(*members: str) -> list[str]:
    """Comments are left out, as the base class has them."""
    return [f"{member} override;" for member in members if not member.startswith("///")]


def inline(signature: str, *statements: str) -> str:
    return "\n".join([f"{signature} {{", *(f"    {statement};" for statement in statements), "}"])


def cpp_class(
    doc: str,
    head: str,
    *public: Sequence[str],
    protected: Sequence[str] = (),
    private: Sequence[str] = (),
    prefix: str = "class RTI_EXPORT",
) -> str:
    """Each argument of `public` is a group of members, set off by an empty line."""
    sections = []
    for access, groups in (("public", public), ("protected", [protected]), ("private", [private])):
        if members := "\n\n".join("\n".join(group) for group in groups if group):
            sections.append(f"{access}:\n{textwrap.indent(members, '    ')}")
    return "\n".join([comment(doc, indent=0), f"{prefix} {head} {{", "\n\n".join(sections), "};"])
