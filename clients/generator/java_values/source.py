"""Turns a template into one edition's Java file.

In a template, `$name` is a parameter, `${A|B}` is A in 2010 and B in 2025, and the lines from `#2025` to `#end` are
left out of 2010. The package line and the imports are added here.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from string import Template

TEMPLATES = Path(__file__).parent / "templates"
OUTPUT = Path(__file__).parents[2] / "java/src/generated/java"

# Each package that a template may use, with a pattern for the names that it holds.
PACKAGES = {
    "$api": r"RTIambassador|(?!HLA|Var)[A-Z]\w+Handle",
    "$api.encoding": r"ByteWrapper|DataElement(Factory)?|(De|En)coderException|EncoderFactory"
    r"|HLA(?!(float|integer)64(Time|Interval))\w+",
    "$api.exceptions": r"CouldNot(De|En)code|IllegalTimeArithmetic|InvalidLogicalTime(Interval)?|RTIexception",
    "$api.time": r"HLA(float|integer)64(Time|Interval|TimeFactory)",
    "${$api|$api.time}": r"LogicalTime(Interval|Factory)?",
    "java.io": r"Serializable",
    "java.math": r"BigInteger",
    "java.nio": r"ByteBuffer|ByteOrder",
    "java.nio.charset": r"StandardCharsets",
    "java.util": r"AbstractList|ArrayDeque|Arrays|HashMap|HashSet|Iterator|LinkedHashSet|List|Map|Objects"
    r"|Queue|Set",
    "java.util.concurrent.atomic": r"AtomicLong",
    "java.util.stream": r"IntStream|Stream",
    "wshla": r"Providers|TimeArithmetic",
}


def template(name: str) -> str:
    return (TEMPLATES / f"{name}.java.in").read_text()


@dataclass(frozen=True)
class Edition:
    year: int
    name: str

    def expand(self, text: str, **parameters: str) -> str:
        side = 1 if self.year == 2010 else 2
        text = re.sub(r"(?ms)^#2025\n(.*?)^#end\n", "" if self.year == 2010 else r"\1", text)
        text = re.sub(r"(?m)^ *\$\{\|.*\}\n", "" if self.year == 2010 else r"\g<0>", text)
        text = re.sub(r"\$\{([^|}]*)\|([^}]*)\}", lambda choice: choice[side], text)
        return Template(text).substitute(parameters, api=f"hla.{self.name}", wshla=f"wshla.{self.name}")

    def write(self, package: str, text: str, **parameters: str) -> None:
        """Writes the type that `text` declares."""
        package, text = self.expand(package), self.expand(text, **parameters)
        code = re.sub(r'(?s)/\*.*?\*/|//[^\n]*|"[^"\n]*"', "", text)
        words = set(re.findall(r"\w+", code))
        imports = sorted(
            f"import {self.expand(home)}.{word};\n"
            for home, pattern in PACKAGES.items()
            if self.expand(home) != package
            for word in words
            if re.fullmatch(pattern, word)
        )
        name = re.findall(r"(?:class|interface) (\w+)", code)[0]
        path = OUTPUT / package.replace(".", "/") / f"{name}.java"
        path.parent.mkdir(parents=True, exist_ok=True)
        head = f"// clients/generate writes this file from clients/generator/java_values.\npackage {package};\n"
        content = "\n".join(part for part in (head, "".join(imports), text) if part)
        if not path.exists() or path.read_text() != content:
            path.write_text(content)


EDITIONS = (Edition(2010, "rti1516e"), Edition(2025, "rti1516_2025"))
