"""The `exceptions` package."""

from generator.catalogue import EXCEPTIONS, SERVICES
from generator.java.source import SERIAL, api, block, type_block, write

#: Exceptions that an edition has whether or not its services declare them.
_BOTH = ["CouldNotDecode", "CouldNotEncode", "FederateInternalError", "IllegalTimeArithmetic"]
_BOTH += ["InvalidLogicalTimeInterval", "InvalidOrderType", "InvalidResignAction", "InvalidAttributeHandle"]
_ONLY_2010 = """AttributeNotRecognized AttributeNotSubscribed NoRequestToEnableTimeConstrainedWasPending
    NoRequestToEnableTimeRegulationWasPending UnableToPerformSave UnknownName"""


def names(edition: int) -> list[str]:
    """The subclasses of RTIexception."""
    found = {*_BOTH, *(name for service in SERVICES.values() for name in service.exceptions[edition])}
    if edition == 2010:
        found |= {*_ONLY_2010.split(), *(kind.variant for kind in EXCEPTIONS if "SwitchIs" in kind.variant)}
        # Only services of HLA 4 declare these.
        found -= {"InvalidObjectInstanceHandle", "ReportServiceInvocationsAreSubscribed"}
    return sorted(found)


def _write(edition: int, name: str, comment: str, head: str, *methods: str) -> None:
    if edition == 2010:
        # Portico's exceptions have this constructor too.
        methods += (block(f"public {name}(Throwable cause)", "super(cause);"),)
    declaration = type_block(
        f"/** {comment} */\n{head}",
        SERIAL,
        block(f"public {name}(String message)", "super(message);"),
        block(f"public {name}(String message, Throwable cause)", "super(message, cause);"),
        *methods,
    )
    write(f"{api(edition)}.exceptions", name, declaration)


def generate(edition: int) -> None:
    methods = [block("public String name()", "return getClass().getSimpleName();")] if edition == 2025 else []
    head = "public class RTIexception extends Exception"
    _write(edition, "RTIexception", "The superclass of the standard's exceptions.", head, *methods)
    for name in names(edition):
        head = f"public {'' if name == 'RTIinternalError' else 'final '}class {name} extends RTIexception"
        _write(edition, name, "An exception of the standard. Its message names the cause.", head)
