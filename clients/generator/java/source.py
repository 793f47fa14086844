"""Names and writes the Java source files of an edition."""

import re
import textwrap

from generator.catalogue import ROOT

PACKAGES = {2010: "rti1516e", 2025: "rti1516_2025"}
NOTICE = "// `clients/generate` writes this file. Change clients/generator/java instead.\n"
WIDTH = 120


def api(edition: int) -> str:
    """The standard's package."""
    return f"hla.{PACKAGES[edition]}"


def implementation(edition: int) -> str:
    return f"wshla.{PACKAGES[edition]}"


def _wrapped(line: str) -> str:
    """Breaks a long line of code before a chained call or after a comma, and a long comment between words."""
    if len(line) <= WIDTH:
        return line
    indent = line[: len(line) - len(line.lstrip())]
    if comment := re.fullmatch(r" */\*\* (.*) \*/", line):
        text = textwrap.fill(comment[1], WIDTH, initial_indent=f"{indent} * ", subsequent_indent=f"{indent} * ")
        return f"{indent}/**\n{text}\n{indent} */"
    first, *pieces = re.split(r"(?<=,)(?= )|(?<=\))(?=\.| throws )|(?= \|\| | && )", line)
    lines = [first]
    for piece in pieces:
        if len(lines[-1] + piece) > WIDTH:
            lines.append(f"{indent}        {piece.lstrip()}")
        else:
            lines[-1] += piece
    return "\n".join(lines)


def block(head: str, *members: str, gap: str = "\n") -> str:
    """A head with its indented body in braces."""
    body = textwrap.indent(gap.join(members), "    ")
    return f"{head} {{\n{body}\n}}" if members else f"{head} {{\n}}"


def type_block(head: str, *members: str) -> str:
    """As `block`, with an empty line between members."""
    return block(head, *members, gap="\n\n")


def write_text(package: str, name: str, text: str) -> None:
    path = ROOT.joinpath("clients/java/src/generated/java", *package.split("."), f"{name}.java")
    path.parent.mkdir(parents=True, exist_ok=True)
    content = NOTICE + "".join(_wrapped(line) + "\n" for line in text.splitlines())
    # Maven compiles everything again if one file's time has changed.
    if not path.exists() or path.read_text() != content:
        path.write_text(content)


def write(package: str, name: str, declaration: str, *imports: str) -> None:
    """Writes one type. Of the imports that name a class, it keeps those that the declaration uses."""
    used = [each for each in imports if each.endswith("*") or re.search(rf"\b{each.split('.')[-1]}\b", declaration)]
    lines = "".join(f"import {each};\n" for each in sorted(used))
    write_text(package, name, "\n".join(part for part in (f"package {package};\n", lines, declaration) if part))
