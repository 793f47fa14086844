"""Names and writes the Java source files of an edition."""

import re
import textwrap
from pathlib import Path

from generator.catalogue import ROOT
from generator.java_values.source import EDITIONS

PACKAGES = {2010: "rti1516e", 2025: "rti1516_2025"}
NOTICE = "// `clients/generate` writes this file. Change clients/generator/java instead.\n"
WIDTH = 120
SERIAL = "private static final long serialVersionUID = 1L;"
LIBRARY = {
    "java.io": "Serializable",
    "java.net": "URL",
    "java.nio": "ByteBuffer",
    "java.util": "ArrayList LinkedHashMap LinkedHashSet List Map Objects Set",
    "java.util.function": "Function IntFunction",
    "java.util.stream": "Collectors",
    "wshla": "Handle Overloads Providers Receiver Refusal Request Response Session",
}
STANDARD_CLASSES = "auth.Credentials", "encoding.ByteWrapper", "encoding.EncoderFactory"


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
    first, *pieces = re.split(r"(?<=,)(?= )|(?<=\))(?=\.| throws )|(?= (?:\|\||&&|=|extends|implements) )", line)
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


def _imports(package: str, code: str) -> list[str]:
    """Imports for the classes that the code uses. The standard's are so many that whole packages are imported."""
    words = set(re.findall(r"\w+", re.sub(r'(?s)/\*.*?\*/|"[^"\n]*"', "", code)))
    found = [f"{home}.{name}" for home, names in LIBRARY.items() for name in names.split() if name in words]
    standard = "hla." + package.split(".")[1]
    if package.startswith("wshla"):
        found.append(f"{standard}.*")
    if package.count(".") == 1:
        found += [f"{standard}.exceptions.*"] * bool({"throws", "RTIinternalError"} & words)
        found += [f"{standard}.time.*"] * any("Time" in word for word in words if word.startswith(("HLA", "Logical")))
        found += [f"{standard}.{name}" for name in STANDARD_CLASSES if name.split(".")[1] in words]
    return sorted(found)


def write(package: str, name: str, declaration: str) -> None:
    """Writes one type, with its package and its imports."""
    imports = "".join(f"import {each};\n" for each in _imports(package, declaration))
    text = "\n".join(part for part in (f"package {package};\n", imports, declaration) if part)
    path = ROOT.joinpath("clients/java/src/generated/java", *package.split("."), f"{name}.java")
    path.parent.mkdir(parents=True, exist_ok=True)
    content = NOTICE + "".join(_wrapped(line) + "\n" for line in text.splitlines())
    # Maven compiles everything again if one file's time has changed.
    if not path.exists() or path.read_text() != content:
        path.write_text(content)


def expand(edition: int, text: str, **parameters: str) -> str:
    """Fills in a template. `generator.java_values.source` describes the syntax, to which this adds `#2010`."""
    text = re.sub(r"(?ms)^#2010\n(.*?)^#end\n", r"\1" if edition == 2010 else "", text)
    return next(each for each in EDITIONS if each.year == edition).expand(text, **parameters)


def write_template(edition: int, package: str, name: str, **parameters: str) -> None:
    text = (Path(__file__).parent / "templates" / f"{name}.java.in").read_text()
    write(expand(edition, package), name, expand(edition, text, **parameters))


def members(*declarations: str) -> str:
    """Members for the place of a template's parameter, which stands at the start of a line."""
    return textwrap.indent("\n\n".join(declarations), "    ")
