"""Lays out C++ declarations and calls in 120 columns."""

import textwrap
from collections.abc import Iterable

from generator.cpp.editions import Edition
from generator.cpp.methods import Method

WIDTH = 120


def listed(start: str, items: Iterable[str], end: str, indent: int = 0) -> str:
    """`start(items)end`, on one line if it fits, or else with a line for each item."""
    items, margin = list(items), " " * indent
    line = f"{margin}{start}({', '.join(items)}){end}"
    if len(line) <= WIDTH:
        return line
    return f"{margin}{start}(\n" + ",\n".join(f"{margin}    {item}" for item in items) + f"){end}"


def signature(method: Method, *, before: str = "", after: str, defaults: bool = True, indent: int = 0) -> str:
    declarations = [text if defaults else text.split(" = ")[0] for text in method.declarations]
    start = f"{before}{method.returns} {method.name}"
    return listed(start, declarations, (" const" if method.const else "") + after, indent)


def comment(text: str, indent: int) -> str:
    margin = " " * indent + "/// "
    return textwrap.fill(text, WIDTH, initial_indent=margin, subsequent_indent=margin)


def source(edition: Edition, includes: Iterable[str], body: str) -> str:
    lines = "".join(f"#include {name}\n" for name in includes)
    return f"\n{lines}\nnamespace {edition.namespace} {{\n\n{body}\n\n}} // namespace {edition.namespace}\n"
