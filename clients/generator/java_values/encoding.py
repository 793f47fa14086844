"""The data elements: their interfaces, their implementations and the factory that makes them."""

from dataclasses import dataclass

from generator.java.source import expand
from generator.java_values.source import template, write

# The types of a fixed size that hold one primitive. A name that ends in LE is little-endian.
SCALARS = {
    "boolean": "boolean",
    "byte": "ASCIIchar byte octet",
    "short": "integer16BE integer16LE octetPairBE octetPairLE unicodeChar unsignedInteger16BE unsignedInteger16LE",
    "int": "integer32BE integer32LE unsignedInteger32BE unsignedInteger32LE",
    "long": "integer64BE integer64LE unsignedInteger64BE unsignedInteger64LE",
    "float": "float32BE float32LE",
    "double": "float64BE float64LE",
}

# Each primitive's size in bytes, its value in terms of `bits`, and its bits in terms of `value`.
PRIMITIVES = {
    "boolean": (4, "bits != 0", "value ? 1 : 0"),
    "byte": (1, "(byte) bits", "value"),
    "short": (2, "(short) bits", "value"),
    "int": (4, "(int) bits", "value"),
    "long": (8, "bits", "value"),
    "float": (4, "Float.intBitsToFloat((int) bits)", "Float.floatToRawIntBits(value)"),
    "double": (8, "Double.longBitsToDouble(bits)", "Double.doubleToRawLongBits(value)"),
}

HANDLES = (
    "Attribute",
    "Dimension",
    "Federate",
    "InteractionClass",
    "MessageRetraction",
    "ObjectClass",
    "ObjectInstance",
    "Parameter",
    "Region",
    "TransportationType",
)

ELEMENT = "<T extends DataElement>"
TIME = "<T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>"
VARIANT = (
    "$Self setVariant(T discriminant, DataElement alternative)",
    "$Self setDiscriminant(T discriminant)",
    "T getDiscriminant()",
    "DataElement getValue()${| throws EncoderException}",
    "${|boolean equals(Object other)}",
)


@dataclass(frozen=True)
class DataType:
    name: str
    """Without `HLA`."""
    methods: tuple[str, ...]
    """`$Self` is the result of a setter: void in 2010, and the element itself in 2025."""
    constructors: tuple[str, ...]
    """The parameters of each of the factory's methods."""
    generics: str = ""
    iterates: str = ""
    since: int = 2010
    implementation: str = ""
    """The template of the class, if it has none of its own."""
    parameters: tuple[tuple[str, str], ...] = ()

    @property
    def interface(self) -> str:
        return f"HLA{self.name}" + {"": "", ELEMENT: "<T>", TIME: "<T, U>"}[self.generics]

    @property
    def class_name(self) -> str:
        return f"{self.name[0].upper()}{self.name[1:]}Element"


def accessors(value: str) -> tuple[str, ...]:
    return f"{value} getValue()", f"$Self setValue({value} value)"


def sequence(item: str, boxed: str = "") -> tuple[str, ...]:
    return "int size()", f"{item} get(int index)", f"Iterator<{boxed or item}> iterator()"


def scalar(name: str, primitive: str) -> DataType:
    size, value, bits = PRIMITIVES[primitive]
    order = "LITTLE_ENDIAN" if name.endswith("LE") else "BIG_ENDIAN"
    return DataType(
        name,
        accessors(primitive),
        ("", f"{primitive} value"),
        since=2025 if name.startswith("unsigned") else 2010,
        implementation="StandardScalar",
        parameters=(("primitive", primitive), ("size", str(size)), ("order", order), ("value", value), ("bits", bits)),
    )


def rti_value(name: str, value: str, decoder: str, generics: str = "") -> DataType:
    """A handle or a time, which only the ambassador's factories can decode."""
    return DataType(
        name,
        accessors(value),
        ("RTIambassador rti", f"RTIambassador rti, {value} value"),
        generics,
        since=2025,
        implementation="StandardRtiValue",
        parameters=(
            ("Value", value),
            ("decoder", decoder),
            ("offset", "COUNT" if generics else "0"),
            ("annotation", '@SuppressWarnings("unchecked")\n    ' if generics else ""),
        ),
    )


TYPES = (
    *(scalar(name, primitive) for primitive, names in SCALARS.items() for name in names.split()),
    DataType("ASCIIstring", accessors("String"), ("", "String value")),
    DataType("unicodeString", accessors("String"), ("", "String value")),
    DataType("opaqueData", (*sequence("byte", "Byte"), *accessors("byte[]")), ("", "byte[] value"), iterates="Byte"),
    DataType("fixedRecord", ("void add(DataElement field)", *sequence("DataElement")), ("",), iterates="DataElement"),
    DataType("fixedArray", sequence("T"), ("DataElementFactory<T> factory, int size", "T... items"), ELEMENT, "T"),
    DataType(
        "variableArray",
        ("$Self addElement(T item)", *sequence("T"), "$Self resize(int size)"),
        ("DataElementFactory<T> factory, T... items",),
        ELEMENT,
        "T",
    ),
    DataType("variantRecord", VARIANT, ("T discriminant",), ELEMENT),
    DataType("extendableVariantRecord", VARIANT, ("T discriminant",), ELEMENT, since=2025),
    *(
        rti_value(f"{kind[0].lower()}{kind[1:]}Handle", f"{kind}Handle", f"rti.get{kind}HandleFactory().decode")
        for kind in HANDLES
    ),
    rti_value("logicalTime", "T", "(T) rti.getTimeFactory().decodeTime", TIME),
    rti_value("logicalTimeInterval", "U", "(U) rti.getTimeFactory().decodeInterval", TIME),
)


def interface(edition: int, data_type: DataType) -> str:
    methods = (
        *data_type.methods,
        "${|$Self decode(ByteWrapper source) throws DecoderException}",
        "${|$Self decode(byte[] source) throws DecoderException}",
    )
    expanded = (expand(edition, method, Self=data_type.interface if edition > 2010 else "void") for method in methods)
    parents = "DataElement" + (f", Iterable<{data_type.iterates}>" if data_type.iterates else "")
    separator = "\n        " if data_type.generics == TIME else " "
    return (
        f"/** Encodes and decodes a value of the data type HLA{data_type.name}. */\n"
        f"public interface HLA{data_type.name}{data_type.generics}{separator}extends {parents} {{\n"
        + "\n".join(f"    {method};\n" for method in expanded if method)
        + "}\n"
    )


def factory_methods(types: list[DataType]) -> tuple[str, str]:
    """The methods of EncoderFactory, and those of its implementation."""
    declarations, definitions = [], []
    for data_type in types:
        for parameters in data_type.constructors:
            generics = data_type.generics and data_type.generics + "\n            "
            signature = f"{generics}{data_type.interface} createHLA{data_type.name}({parameters})"
            annotation = '    @SuppressWarnings("unchecked")\n' if "..." in parameters else ""
            arguments = ", ".join(parameter.split()[-1] for parameter in parameters.split(", ") if parameter)
            declarations.append(f"{annotation}    {signature};\n")
            definitions.append(
                f"{annotation}    @Override\n    public {signature} {{\n"
                f"        return new {data_type.class_name}{data_type.generics and '<>'}({arguments});\n    }}\n"
            )
    return "\n".join(declarations), "\n".join(definitions)


def generate(edition: int) -> None:
    types = [data_type for data_type in TYPES if data_type.since <= edition]
    declarations, definitions = factory_methods(types)
    for name in ("ByteWrapper", "DataElement", "DataElementFactory", "DecoderException", "EncoderException"):
        write(edition, "$api.encoding", template(f"api/{name}"))
    write(edition, "$api.encoding", template("api/EncoderFactory"), methods=declarations)
    write(edition, "$wshla.encoding", template("encoding/Encoders"), methods=definitions)
    bases = ["Composite", "Element", "ForeignElement", "Padding", "Scalar", "Sequence", "Variant"]
    for name in bases + ["RtiValue"] * (edition > 2010):
        write(edition, "$wshla.encoding", template(f"encoding/{name}"))
    for data_type in types:
        write(edition, "$api.encoding", interface(edition, data_type))
        write(
            edition,
            "$wshla.encoding",
            template(f"encoding/{data_type.implementation or data_type.class_name}"),
            Class=data_type.class_name,
            Interface=data_type.interface,
            generics=data_type.generics,
            **dict(data_type.parameters),
        )
