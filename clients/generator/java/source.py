"""Names and writes the Java source files of an edition."""

import re
import textwrap
from pathlib import Path
from string import Template

from generator.catalogue import ROOT

PACKAGES = {2010: "rti1516e", 2025: "rti1516_2025"}
NOTICE = "// `clients/generate` writes this file. Change clients/generator/{} instead.\n"
WIDTH = 120
SERIAL = "private static final long serialVersionUID = 1L;"
LIBRARY = {
    "java.io": "Serializable",
    "java.math": "BigInteger",
    "java.net": "URL",
    "java.nio": "ByteBuffer ByteOrder",
    "java.nio.charset": "StandardCharsets",
    "java.util": "AbstractList ArrayDeque ArrayList Arrays HashMap HashSet Iterator LinkedHashSet"
    " List Map Objects Queue Set",
    "java.util.concurrent.atomic": "AtomicLong",
    "java.util.function": "Function IntFunction",
    "java.util.stream": "Collectors IntStream Stream",
    "wshla": "Handle Overloads Providers Receiver Refusal Request Response Session TimeArithmetic ValueMap",
}
STANDARD_CLASSES = "auth.Credentials", "encoding.ByteWrapper", "encoding.EncoderFactory"
#: The standard's packages that an encoder or a time type may need, each with a pattern for the names in it.
VALUE_PACKAGES = {
    "": r"RTIambassador|(?!HLA|Var)[A-Z]\w+Handle|LogicalTime\w*",
    ".encoding": r"ByteWrapper|DataElement\w*|EncoderFactory|\w+coderException|HLA(?!\w+64(Time|Interval))\w+",
    ".exceptions": r"CouldNot..code|IllegalTimeArithmetic|RTIexception",
    ".time": r"LogicalTime\w*|HLA\w+64(Time|Interval)\w*",
}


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
    if package.endswith((".encoding", ".time")):
        found += [
            f"{standard}{home}.*"
            for home, pattern in VALUE_PACKAGES.items()
            if standard + home != package and any(re.fullmatch(pattern, word) for word in words)
        ]
    elif package.count(".") == 1:
        found += [f"{standard}.*"] * package.startswith("wshla")
        found += [f"{standard}.exceptions.*"] * bool({"throws", "RTIinternalError"} & words)
        found += [f"{standard}.time.*"] * any("Time" in word for word in words if word.startswith(("HLA", "Logical")))
        found += [f"{standard}.{name}" for name in STANDARD_CLASSES if name.split(".")[1] in words]
    return sorted(found)


def write(package: str, name: str, declaration: str, generator: str = "java") -> None:
    """Writes one type, with its package and its imports."""
    imports = "".join(f"import {each};\n" for each in _imports(package, declaration))
    text = "\n".join(part for part in (f"package {package};\n", imports, declaration) if part)
    path = ROOT.joinpath("clients/java/src/generated/java", *package.split("."), f"{name}.java")
    path.parent.mkdir(parents=True, exist_ok=True)
    content = NOTICE.format(generator) + "".join(_wrapped(line) + "\n" for line in text.splitlines())
    # Maven compiles everything again if one file's time has changed.
    if not path.exists() or path.read_text() != content:
        path.write_text(content)


def expand(edition: int, text: str, **parameters: str) -> str:
    """Fills in a template.

    `$name` is a parameter, and `$api` and `$wshla` are the edition's packages. `${A|B}` is A in 2010 and B in 2025,
    and a line that it leaves empty is dropped. The lines from `#2010` or `#2025` to `#end` are for that edition alone.
    """
    text = re.sub(r"(?ms)^#(\d+)\n(.*?)^#end\n", lambda part: part[2] * (int(part[1]) == edition), text)
    text = re.sub(r"(?m)^ *\$\{\|.*\}\n", "" if edition == 2010 else r"\g<0>", text)
    text = re.sub(r"\$\{([^|}]*)\|([^}]*)\}", lambda choice: choice[1 if edition == 2010 else 2], text)
    return Template(text).substitute(parameters, api=api(edition), wshla=implementation(edition))


def write_expanded(edition: int, package: str, template: str, *, generator: str = "java", **parameters: str) -> None:
    """Writes the type that a template declares."""
    code = expand(edition, template, **parameters)
    name = re.findall(r"(?m)^[a-z ]*(?:class|interface|enum) (\w+)", code)[0]
    write(expand(edition, package), name, code, generator)


def write_template(edition: int, package: str, name: str, **parameters: str) -> None:
    text = (Path(__file__).parent / "templates" / f"{name}.java.in").read_text()
    write_expanded(edition, package, text, **parameters)


def members(*declarations: str) -> str:
    """Members for the place of a template's parameter, which stands at the start of a line."""
    return textwrap.indent("\n\n".join(declarations), "    ")
