#!/usr/bin/env python3
"""Checks that a program built with another RTI's headers can use wshla's libraries.

    compare_abi.py OUR_INCLUDE THEIR_INCLUDE LIBRARY...

An include folder is the one that holds `RTI`. Prints each size, field, vtable entry, constant and declaration of theirs
that ours lack, and each function of theirs that the libraries do not export. With OUR_INCLUDE alone, prints a checksum
of each class's layout. It needs Clang and nm.
"""

import json
import os
import re
import subprocess
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]
FUNCTIONS = "FunctionDecl", "CXXMethodDecl", "CXXConstructorDecl", "CXXDestructorDecl", "CXXConversionDecl"


def run(*command: str, text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def children(node: Node, *kinds: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child.get("kind") in kinds]


def plain(written: str) -> str:
    """A type without the spellings that make no difference to a binary."""
    written = re.sub(r"(::)?rti1516\w+::|std::|class ", "", written)
    return re.sub(r"AutoPointer|auto_ptr", "unique_ptr", written).replace(
        "RTIambassadorPointer", "unique_ptr<RTIambassador>"
    )


def type_of(node: Node) -> str:
    return plain(node["type"].get("desugaredQualType", node["type"]["qualType"]))


def signature(function: Node) -> str:
    parameters = ", ".join(map(type_of, children(function, "ParmVarDecl")))
    const = " const" if function["mangledName"].startswith("_ZNK") else ""
    return "destructor" if function["name"].startswith("~") else f"{function['name']}({parameters}){const}"


def result(function: Node) -> str:
    return plain(function["type"]["qualType"].partition("(")[0].strip())


class Api:
    """What one set of headers declares."""

    def __init__(self, include: Path) -> None:
        #: By class or enumeration, the facts that a compiled program depends on.
        self.layouts: dict[str, list[str]] = defaultdict(list)
        #: The facts that only source code depends on.
        self.declarations: set[str] = set()
        #: The functions that a library must define.
        self.symbols: set[str] = set()
        self._vtables: dict[str, dict[str, str]] = {}

        headers = sorted(path.relative_to(include) for path in include.glob("RTI/**/*.h"))
        if not headers:
            sys.exit(f"{include} has no folder RTI with headers")
        self.declarations |= {f"header {path}" for path in headers}
        source = "".join(f"#include <{path}>\n" for path in ["RTI/RTI1516.h", *headers])

        def dump(*options: str) -> str:
            command = [os.environ.get("CLANG", "clang++"), "-std=c++14", "-w", "-fsyntax-only", f"-I{include}", "-xc++"]
            return run(*command, *(word for option in options for word in ("-Xclang", option)), "-", text=source)

        # Clang prints one JSON object for each block of the namespace.
        objects = dump("-ast-dump=json", "-ast-dump-filter=rti1516").replace("\n}\n{", "\n},\n{")
        blocks = json.loads(f"[{objects}]")
        for node in (node for block in blocks for node in block.get("inner", [])):
            self._read(node)
        # Clang prints the layout of each class whose size it needs.
        source += f"using namespace {blocks[0]['name']};"
        source += "".join(f"static_assert(sizeof({name}));" for name in self._vtables)
        sizes = r"(?s)\n +0 \| (?:class|struct) rti1516\w+::(\w+)\s.*?sizeof=(\d+), dsize=(\d+)"
        for name, size, data in re.findall(sizes, dump("-fdump-record-layouts")):
            self.layouts[name].append(f"{size} bytes, {data} without padding")

    def _read(self, node: Node) -> None:
        if node["kind"] == "CXXRecordDecl" and node.get("completeDefinition"):
            self._read_class(node)
        elif node["kind"] in FUNCTIONS:
            self._read_function(node, "")
        elif node["kind"] in ("TypedefDecl", "TypeAliasDecl"):
            self.declarations.add(f"{node['name']} = {type_of(node)}")
        elif node["kind"] == "VarDecl":
            self.declarations.add(f"variable {node['name']}")
        elif node["kind"] == "EnumDecl":
            value = -1
            for constant in children(node, "EnumConstantDecl"):
                given = re.search(r'"value": "(\d+)"', json.dumps(constant))
                value = int(given[1]) if given else value + 1
                self.layouts[node["name"]].append(f"{constant['name']} = {value}")

    def _read_function(self, function: Node, owner: str, *, private: bool = False) -> None:
        if private or function.keys() & {"isImplicit", "explicitlyDeleted", "explicitlyDefaulted"}:
            return
        defaults = sum("init" in parameter for parameter in children(function, "ParmVarDecl"))
        declared = f"{result(function)} {owner}::{signature(function)}"
        self.declarations |= {f"{declared}, with {count} defaults" for count in range(defaults + 1)}
        if not children(function, "CompoundStmt") and (not function.get("pure") or signature(function) == "destructor"):
            self.symbols.add(function["mangledName"])

    def _read_class(self, node: Node) -> None:
        name, bases = node["name"], [type_of(base) for base in node.get("bases", [])]
        vtable = self._vtables[name] = dict(self._vtables.get(bases[0], {})) if bases else {}
        private, fields = node["tagUsed"] == "class", []
        for member in node["inner"]:
            if member["kind"] == "AccessSpecDecl":
                private = member["access"] == "private"
            elif member["kind"] == "FieldDecl":
                fields.append(type_of(member))
                if not private:
                    self.declarations.add(f"field {len(fields)} of {name} is {member['name']}")
            elif member["kind"] in FUNCTIONS and not member.get("isImplicit"):
                self._read_function(member, name, private=private)
                if member.get("virtual") or signature(member) in vtable:
                    vtable[signature(member)] = result(member)
        data = node["definitionData"]
        self.layouts[name] += [
            f"bases {bases}, fields {fields}",
            f"passed {'in registers' if data.get('canPassInRegisters') else 'in memory'}",
            f"{len(vtable)} virtual methods",
            *(f"virtual method {number} is {vtable[method]} {method}" for number, method in enumerate(vtable)),
        ]


def differences(ours: Api, theirs: Api, libraries: list[str]) -> Iterator[str]:
    for name, facts in theirs.layouts.items():
        yield from (f"layout: {name}: {fact}" for fact in facts if fact not in ours.layouts[name])
    yield from (f"declaration: {each}" for each in sorted(theirs.declarations - ours.declarations))
    exported = set(run("nm", "--dynamic", "--defined-only", "--format=just-symbols", *libraries).split())
    yield from (f"symbol: {each}" for each in sorted(theirs.symbols - exported))


def main(arguments: list[str]) -> int:
    match arguments:
        case [include]:
            for name, facts in sorted(Api(Path(include)).layouts.items()):
                print(f"{zlib.crc32(str(facts).encode()):08x} {name}")
            return 0
        case [include, other, *libraries] if libraries:
            theirs = Api(Path(other))
            found = list(differences(Api(Path(include)), theirs, libraries))
            counts = f"{len(theirs.layouts)} types and {len(theirs.symbols)} symbols"
            print(*found, f"{len(found)} differences in {counts}", sep="\n")
            return 1 if found else 0
    sys.exit(__doc__)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
