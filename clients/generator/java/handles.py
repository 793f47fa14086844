"""The handles and their factories."""

from generator.catalogue import HANDLES
from generator.java.source import SERIAL, api, block, members, type_block, write, write_template

_DECODE_THROWS = "CouldNotDecode, FederateNotExecutionMember, NotConnected, RTIinternalError"


def encodable(edition: int) -> list[str]:
    """The handles that have an encoding, and so a factory."""
    return [name for name in HANDLES if edition == 2025 or name not in ("RegionHandle", "MessageRetractionHandle")]


def _interfaces(edition: int, name: str) -> None:
    methods = [
        "@Override\nboolean equals(Object other);",
        "@Override\nint hashCode();",
        "@Override\nString toString();",
    ]
    if name in encodable(edition):
        methods += ["int encodedLength();", "void encode(byte[] target, int offset);"]
        factory = [f"{name} decode(byte[] source, int offset) throws {_DECODE_THROWS};"]
        if name == "TransportationTypeHandle":
            factory += [f"{name} getHLAdefault{kind}() throws RTIinternalError;" for kind in ("Reliable", "BestEffort")]
        head = f"/** Decodes what {{@link {name}#encode}} gives, or a handle in a MOM value. */\n"
        head += f"public interface {name}Factory extends Serializable"
        write(api(edition), f"{name}Factory", type_block(head, *factory))
    head = f"/** A handle that the RTI issues. It can be a map's key. */\npublic interface {name} extends Serializable"
    write(api(edition), name, type_block(head, *methods))


def generate(edition: int) -> None:
    classes = []
    for name in HANDLES:
        _interfaces(edition, name)
        head = f"public static final class {name}Impl extends Handle implements {name}"
        classes.append(type_block(head, SERIAL, block(f"{name}Impl(long number)", "super(number);")))
    write_template(edition, "$wshla", "Handles", classes=members(*classes))
