"""The enumerations and records, and the class `Results`, which reads them and the collections from a response."""

from generator.catalogue import CALLBACKS, ENUMERATIONS, RECORDS, SERVICES, inside
from generator.java.containers import containers
from generator.java.kinds import RENAMED, WORD, class_of, constant, java_type, reader_name, reading, required
from generator.java.source import SERIAL, api, block, expand, members, type_block, write, write_template

_ONLY_2025 = "AdditionalSettingsResultCode", "ConfigurationResult", "FederationExecutionMemberInformation"
#: The public fields of each record, in the order of its constructor, and whether two records compare by them.
_FIELDS = {
    "AttributeRegionAssociation": ("AttributeHandleSet ahset; RegionHandleSet rhset", False),
    "ConfigurationResult": (
        "boolean configurationUsed; boolean addressUsed; AdditionalSettingsResultCode additionalSettingsResultCode; "
        "String message",
        False,
    ),
    "FederateHandleSaveStatusPair": ("FederateHandle handle; SaveStatus status", False),
    "FederateRestoreStatus": (
        "FederateHandle preRestoreHandle; FederateHandle postRestoreHandle; RestoreStatus status",
        False,
    ),
    "FederationExecutionInformation": ("String federationExecutionName; String logicalTimeImplementationName", True),
    "FederationExecutionMemberInformation": ("String federateName; String federateType", True),
    "MessageRetractionReturn": ("boolean retractionHandleIsValid; MessageRetractionHandle handle", False),
    "RangeBounds": ("long lower; long upper", True),
    "TimeQueryReturn": ("boolean timeIsValid; LogicalTime${|<?, ?>} time", True),
}


def _is_in(edition: int, name: str) -> bool:
    return edition == 2025 or not name.startswith(_ONLY_2025)


def _enumerations(edition: int) -> dict[str, list[str]]:
    found = {RENAMED.get(name, name): [*map(constant, values)] for name, values in ENUMERATIONS.items()}
    found["AdditionalSettingsResultCode"] = [f"SETTINGS_{value}" for value in found["AdditionalSettingsResultCode"]]
    return {name: values for name, values in found.items() if _is_in(edition, name)}


def _write_enumeration(edition: int, name: str, values: list[str]) -> None:
    head = f"/** An enumeration of the standard. */\npublic enum {name}"
    write(api(edition), name, block(head, *(f"{value}," for value in values)))


def _write_record(edition: int, name: str, listed: str, compares: bool) -> None:
    fields = expand(edition, listed).split("; ")
    names = [field.split()[-1] for field in fields]
    methods = []
    if compares:
        tests = [f"other instanceof {name}", *(f"Objects.equals({each}, (({name}) other).{each})" for each in names)]
        methods.append(block("@Override\npublic boolean equals(Object other)", f"return {' && '.join(tests)};"))
        methods.append(block("@Override\npublic int hashCode()", f"return Objects.hash({', '.join(names)});"))
    if name == "TimeQueryReturn":
        methods.append(block("@Override\npublic String toString()", 'return timeIsValid + " " + time;'))
    head = "/** A record of the standard. */\n" + '@SuppressWarnings("rawtypes")\n' * ("LogicalTime time" in fields)
    declaration = type_block(
        f"{head}public {'' if name == 'ConfigurationResult' else 'final '}class {name} implements Serializable",
        SERIAL,
        "\n".join(f"public final {field};" for field in fields),
        block(f"public {name}({', '.join(fields)})", *(f"this.{each} = {each};" for each in names)),
        *methods,
    )
    write(api(edition), name, declaration)


def _reader(kind: str, edition: int) -> list[str]:
    """The statements that read a record or a collection. There are none for any other type."""
    name = java_type(kind, edition)
    if kind in RECORDS and name in _FIELDS:
        return [f"return new {name}({', '.join(reading(field.type, edition) for field in RECORDS[kind])});"]
    item = inside("Vec", kind) or inside("Values", kind)
    if item is None:
        return []
    value = reading("RegionHandle" if name == "RegionHandleSet" else item, edition)
    if name.endswith("Map"):
        pair = f"items[index] = {value};", "items[index + 1] = in.bytes();"
        loop = block("for (int index = 0; index < items.length; index += 2)", *pair)
        return [f"Object[] items = new Object[2 * (int) {WORD}];", loop, f"return new {class_of(name)}(items);"]
    if name.endswith("[]"):
        empty, add = f"{name[:-2]}[count]", f"items[index] = {value};"
    else:
        empty, add = f"{'LinkedHashSet<>' if item == 'String' else class_of(name)}()", f"items.add({value});"
    loop = block("for (int index = 0; index < count; index++)", add)
    return [f"int count = (int) {WORD};", f"{name} items = new {empty};", loop, "return items;"]


def _write_results(edition: int) -> None:
    kinds = {required(argument.type) for callback in CALLBACKS.values() for argument in callback.arguments}
    kinds |= {service.result for service in SERVICES.values()}
    kinds |= {record for record in RECORDS if f"Vec<{record}>" in kinds}
    names = {*_FIELDS, *(container.name for container in containers(edition)), "Set<String>"}
    readers = [
        block(f"static {name} {reader_name(kind, edition)}(Response in)", *statements)
        for kind in sorted(kinds)
        if (name := java_type(kind, edition)).removesuffix("[]") in names and _is_in(edition, name)
        if (statements := _reader(kind, edition))
    ]
    constants = [f"static final {name}[] {constant(name)} = {name}.values();" for name in _enumerations(edition)]
    write_template(edition, "$wshla", "Results", constants=members("\n".join(constants)), readers=members(*readers))


def generate(edition: int) -> None:
    for name, values in (_enumerations(edition) | {"CallbackModel": ["HLA_IMMEDIATE", "HLA_EVOKED"]}).items():
        if name != "OrderType":
            _write_enumeration(edition, name, values)
    write_template(edition, "$api", "OrderType")
    if edition == 2025:
        write_template(edition, "$api", "RtiConfiguration")
    for name, (fields, compares) in _FIELDS.items():
        if _is_in(edition, name):
            _write_record(edition, name, fields, compares)
    _write_results(edition)
