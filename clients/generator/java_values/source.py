"""Reads and writes this package's templates. `generator.java.source.expand` describes their syntax."""

from pathlib import Path

from generator.java.source import write_expanded


def template(name: str) -> str:
    return (Path(__file__).parent / "templates" / f"{name}.java.in").read_text()


def write(edition: int, package: str, text: str, **parameters: str) -> None:
    write_expanded(edition, package, text, generator="java_values", **parameters)
