"""Each program in the docs that is followed by its output runs as it is written, and prints that."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = re.compile(
    r"^```(rust|python|typescript)\n((?:(?!```).*\n)*)```\n\n```text\n((?:(?!```).*\n)*)```", re.MULTILINE
)
PAGES = {page: (ROOT / f"docs/{page}.md").read_text() for page in ("rust", "python", "typescript")}
PROGRAMS = [
    pytest.param(*found, id=f"{page}-{number}")
    for page, text in PAGES.items()
    for number, found in enumerate(PROGRAM.findall(text))
]


@pytest.mark.parametrize("page", PAGES)
def test_the_quick_start_is_such_a_program_of_about_ten_lines(page):
    section = PAGES[page].split("## Quick start")[1].split("\n## ")[0]
    [(language, source, _)] = PROGRAM.findall(section)
    assert language == page
    assert len([line for line in source.splitlines() if line.strip("} ")]) <= 12


def commands(language, source, folder, installs, check_types):
    if language == "python":
        (folder / "main.py").write_text(source)
        # The installation from git has no NumPy, which shows that the other programs need none.
        others = [] if "import numpy" in source else [installs / "from-git/bin/python"]
        return [[python, "main.py"] for python in [sys.executable, *others]]
    if language == "typescript":
        (folder / "main.mts").write_text(source)
        check_types("main.mts")
        return [["tsx", "main.mts"]]
    (folder / "main.rs").write_text(source)
    built = ROOT / "target/debug"
    crates = [f"--extern={name}={built}/lib{name}.rlib" for name in ("wshla_federate", "wshla_client")]
    subprocess.run(
        ["rustc", "--edition=2024", "-Dwarnings", f"-L{built}/deps", *crates, "main.rs"], cwd=folder, check=True
    )
    return [["./main"]]


@pytest.mark.parametrize(("language", "source", "output"), PROGRAMS)
def test_a_program_prints_what_the_docs_say(language, source, output, folder, installs, check_types, start, url):
    for command in commands(language, source, folder, installs, check_types):
        process = start(*command)
        assert (process.communicate()[0], process.returncode) == (output, 0)
