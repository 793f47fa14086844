"""The encoders."""

from collections.abc import Iterator, Sequence

from generator.cpp.editions import Edition
from generator.cpp_values.header import (
    Header,
    chained,
    cpp_class,
    forward,
    inline,
    is_hla4,
    note,
    override,
    owner,
    plain,
    pure,
    virtual,
)

ELEMENT = "DataElement const&"
SAME_TYPE = f"bool isSameTypeAs({ELEMENT} other) const"
ORDERS, WIDTHS = ("BE", "LE"), (16, 32, 64)
INCLUDES = ["encoding/DataElement.h"]


def basic_elements(edition: Edition) -> dict[str, str]:
    """Each basic encoder, and the type of its value."""
    ordered = {"HLAoctetPair": "OctetPair", "HLAfloat32": "float", "HLAfloat64": "double"}
    ordered |= {f"HLAinteger{width}": f"Integer{width}" for width in WIDTHS}
    if is_hla4(edition):
        ordered |= {f"HLAunsignedInteger{width}": f"UnsignedInteger{width}" for width in WIDTHS}
    return {
        "HLAASCIIchar": "char",
        "HLAASCIIstring": "std::string",
        "HLAunicodeChar": "wchar_t",
        "HLAunicodeString": "std::wstring",
        "HLAboolean": "bool",
        "HLAbyte": "Octet",
        "HLAoctet": "Octet",
    } | {name + order: value for name, value in ordered.items() for order in ORDERS}


def element_methods(edition: Edition, name: str) -> list[str]:
    """The pure virtual methods of DataElement, as the class `name` declares them."""
    return [
        note("A copy that holds its own values, even where this element points to the caller's."),
        f"{owner(edition, 'DataElement')} clone() const",
        "VariableLengthData encode() const",
        "void encode(VariableLengthData& encoded) const",
        note("Pads the buffer to this element's boundary, and appends the encoding."),
        "void encodeInto(std::vector<Octet>& buffer) const",
        note(
            "Decodes the value at the start. Bytes after it are ignored, so a record's first field can be read alone."
        ),
        f"{chained(edition, name)} decode(VariableLengthData const& encoded)",
        note("Decodes a value at the first boundary from `index` on, and returns the index of the byte after it."),
        "size_t decodeFrom(std::vector<Octet> const& buffer, size_t index)",
        "size_t getEncodedLength() const",
        "unsigned int getOctetBoundary() const",
    ]


def element_class(
    edition: Edition,
    name: str,
    doc: str,
    constructors: Sequence[str],
    *methods: Sequence[str],
    assignable: bool = False,
) -> str:
    lifetime = plain(
        *constructors,
        f"{name}({name} const& other)",
        f"~{name}() override",
        f"{name}& operator=({name} const& other){'' if assignable else ' = delete'}",
    )
    declaration = cpp_class(
        doc,
        f"{name} : public DataElement",
        lifetime,
        override(*element_methods(edition, name)),
        *methods,
        protected=plain(f"{name}Implementation* _impl"),
    )
    return f"{forward(name + 'Implementation')}\n\n{declaration}"


def foundations(edition: Edition) -> Iterator[Header]:
    def typedefs(types: dict[str, str]) -> str:
        lines = [f"typedef {base} {name};" for name, base in types.items()]
        lines += [f"typedef unsigned {base} Unsigned{name};" for name, base in types.items() if is_hla4(edition)]
        return "\n".join(lines)

    parts = [
        typedefs({"Integer8": "char", "Integer16": "short", "Integer32": "int"}),
        f"#if defined(RTI_USE_64BIT_LONGS) && !defined(_WIN32)\n{typedefs({'Integer64': 'long'})}\n"
        f"#else\n{typedefs({'Integer64': 'long long'})}\n#endif",
        "typedef Integer8 Octet;\ntypedef std::pair<Octet, Octet> OctetPair;",
    ]
    yield Header("encoding/EncodingConfig.h", ["utility", "vector"], parts)

    exception = cpp_class(
        "Thrown for bytes that do not decode, and for an element of the wrong type, a bad index or a null pointer.",
        "EncoderException : public Exception",
        plain(f"{'explicit ' if is_hla4(edition) else ''}EncoderException(std::wstring const& message) noexcept"),
        override(*(f"std::wstring {name}() const noexcept" for name in ("what", "name")[: 1 + is_hla4(edition)])),
        private=plain("std::wstring _msg"),
    )
    yield Header("encoding/EncodingExceptions.h", ["Exception.h", "encoding/EncodingConfig.h"], [exception])

    element = cpp_class(
        "Converts one value to and from its HLA encoding.",
        "DataElement",
        pure("~DataElement()"),
        pure(*element_methods(edition, "DataElement")),
        virtual(SAME_TYPE, note("Equal for elements of one type whose encodings are equal."), "Integer64 hash() const"),
    )
    includes = ["VariableLengthData.h", "encoding/EncodingExceptions.h", "memory"]
    yield Header("encoding/DataElement.h", includes, [element])


def basic(edition: Edition, name: str, value: str) -> str:
    return element_class(
        edition,
        name,
        f"Encodes one {value}. Given a pointer, it reads and writes the caller's variable, which must outlive it.",
        [f"{name}()", f"explicit {name}({value} const& value)", f"explicit {name}({value}* variable)"],
        override("Integer64 hash() const")
        + virtual(f"void setDataPointer({value}* variable)", f"{chained(edition, name)} set({value} value)")
        + virtual(f"{value} get() const")
        + plain(f"{name}& operator=({value} value)", f"operator {value}() const"),
        assignable=True,
    )


def opaque_data(edition: Edition) -> Header:
    name = "HLAopaqueData"
    borrowed = "Octet** buffer, size_t capacity, size_t size"
    declaration = element_class(
        edition,
        name,
        "Encodes bytes after their count. Given a buffer, it reads and writes that buffer, which must outlive it, and "
        "throws EncoderException for bytes that do not fit.",
        [f"{name}()", f"{name}(Octet const* data, size_t size)", f"{name}({borrowed})"],
        virtual(
            "size_t bufferLength() const",
            "size_t dataLength() const",
            f"{chained(edition, name)} setDataPointer({borrowed})",
            f"{chained(edition, name)} set(Octet const* data, size_t size)",
            "Octet const* get() const",
        )
        + ([] if is_hla4(edition) else plain("operator Octet const*() const")),
    )
    return Header(f"encoding/{name}.h", INCLUDES, [declaration])


# A method that changes a container: its name and its parameters. `{0}` is the class of an element or a discriminant.
Setter = tuple[str, Sequence[str]]


def setter_pair(copying: str, borrowing: str, *first: str, element: str = "{0}") -> list[Setter]:
    return [(copying, [*first, f"{element} const& element"]), (borrowing, [*first, f"{element}* element"])]


SET_ELEMENT = setter_pair("set", "setElementPointer", "size_t index")
DISCRIMINANT = "{0} const& discriminant"
SET_VARIANT = [
    *setter_pair("addVariant", "addVariantPointer", DISCRIMINANT, element="DataElement"),
    ("setDiscriminant", [DISCRIMINANT]),
    *setter_pair("setVariant", "setVariantPointer", DISCRIMINANT, element="DataElement"),
]
BORROWING = (
    "A method named ...Pointer borrows the caller's element, which must outlive this one. The others copy the element, "
    "and write its value into a borrowed one."
)


def setters(edition: Edition, name: str, rows: Sequence[Setter]) -> list[str]:
    signatures = (f"{method}({', '.join(parameters).format('DataElement')})" for method, parameters in rows)
    return [note(BORROWING), *virtual(*(f"{chained(edition, name)} {signature}" for signature in signatures))]


def typed_setter(base: str, row: Setter, overrides: bool = False) -> str:
    method, parameters = row
    signature = f"{base}T& {method}({', '.join(parameters).format('DataElement' if overrides else 'T')})"
    arguments = ", ".join(parameter.split()[-1] for parameter in parameters)
    call = inline(
        f"{signature} override" if overrides else f"virtual {signature}",
        f"{base}::{method}({arguments})",
        "return *this",
    )
    return call if overrides else f"using {base}::{method};\n{call}"


def typed_getter(base: str, method: str, parameter: str = "") -> str:
    call = f"{base}::{method}({parameter.rpartition(' ')[2]})"
    return inline(f"T const& {method}({parameter}) const override", f"return dynamic_cast<T const&>({call})")


def typed(edition: Edition, base: str, what: str, constructor: str, *methods: Sequence[str]) -> str:
    """HLA 4's template that gives a container's elements or discriminants a class."""
    if not is_hla4(edition):
        return ""
    name = f"{base}T"
    return cpp_class(
        f"An {base} whose {what} have the class T.",
        f"{name} : public {base}",
        [constructor, f"{name}({name} const&) = default;", f"{name}& operator=({name} const&) = delete;"],
        [
            inline(
                "std::unique_ptr<DataElement> clone() const override",
                f"return std::unique_ptr<DataElement>(new {name}(*this))",
            ),
            inline(f"{SAME_TYPE} override", "return typeid(other) == typeid(*this)"),
        ],
        *methods,
        prefix="template <class T>\nclass",
    )


def sequences(edition: Edition) -> Iterator[Header]:
    size, subscript = "size_t size() const", f"{ELEMENT} operator[](size_t index) const"
    prototype = f"bool hasPrototypeSameTypeAs({ELEMENT} other) const"
    get = virtual(f"{ELEMENT} get(size_t index) const")
    array_getters = get + (virtual if is_hla4(edition) else plain)(subscript)

    def typed_array(name: str, constructor: str, additions: Sequence[Setter] = ()) -> str:
        members = [typed_setter(name, row, overrides=True) for row in additions]
        members += [typed_setter(name, row) for row in SET_ELEMENT]
        members += [typed_getter(name, method, "size_t index") for method in ("get", "operator[]")]
        return typed(edition, name, "elements", constructor, members)

    name = "HLAfixedRecord"
    record = element_class(
        edition,
        name,
        "Encodes fields in the order in which they were appended, each padded to its boundary.",
        [f"{name}()"],
        override(SAME_TYPE) + virtual(f"bool hasElementSameTypeAs(size_t index, {ELEMENT} other) const", size),
        setters(edition, name, setter_pair("appendElement", "appendElementPointer") + SET_ELEMENT),
        get + plain(subscript),
    )
    yield Header(f"encoding/{name}.h", INCLUDES, [record])

    name = "HLAfixedArray"
    array = element_class(
        edition,
        name,
        "Encodes a fixed number of elements of the prototype's type, with no count.",
        [f"explicit {name}({ELEMENT} prototype, size_t size)"],
        override(SAME_TYPE) + virtual(prototype, size),
        setters(edition, name, SET_ELEMENT),
        array_getters,
    )
    template = typed_array(name, f"explicit {name}T(size_t size) : {name}(T(), size) {{}}")
    yield Header(f"encoding/{name}.h", [*INCLUDES, "typeinfo"], [array, template])

    name, additions = "HLAvariableArray", setter_pair("addElement", "addElementPointer")
    array = element_class(
        edition,
        name,
        "Encodes elements of the prototype's type after their count. Decoding fills the elements that the array has, "
        "and then copies of the prototype.",
        [f"explicit {name}({ELEMENT} prototype)"],
        override(SAME_TYPE) + virtual(size, prototype),
        setters(edition, name, additions + SET_ELEMENT),
        array_getters,
    )
    template = typed_array(name, f"{name}T() : {name}(T()) {{}}", additions)
    yield Header(f"encoding/{name}.h", [*INCLUDES, "typeinfo"], [array, template])


def variant_record(edition: Edition, name: str, doc: str) -> Header:
    declaration = element_class(
        edition,
        name,
        f"{doc} The discriminant is the one that was last added, set or decoded.",
        [f"explicit {name}({ELEMENT} discriminant)"],
        override(SAME_TYPE)
        + virtual(
            f"bool isSameTypeAs({ELEMENT} discriminant, {ELEMENT} other) const",
            f"bool hasMatchingDiscriminantTypeAs({ELEMENT} other) const",
        ),
        setters(edition, name, SET_VARIANT),
        virtual(
            f"{ELEMENT} getDiscriminant() const",
            note("Throws EncoderException if the discriminant selects no alternative."),
            f"{ELEMENT} getVariant() const",
        ),
    )
    same_type = inline(
        f"using {name}::isSameTypeAs;\nvirtual bool isSameTypeAs(T const& discriminant, {ELEMENT} other) const",
        f"return {name}::isSameTypeAs(discriminant, other)",
    )
    members = [same_type, *(typed_setter(name, row) for row in SET_VARIANT), typed_getter(name, "getDiscriminant")]
    template = typed(edition, name, "discriminants", f"{name}T() : {name}(T()) {{}}", members)
    return Header(f"encoding/{name}.h", [*INCLUDES, "typeinfo"], [declaration, template])


def time_element(edition: Edition, value: str) -> Header:
    name, ambassador = f"HLA{value[0].lower()}{value[1:]}", "RTIambassador const* ambassador"
    declaration = element_class(
        edition,
        name,
        f"Encodes a {value} as opaque data. It has the time type of the federation that the ambassador has joined.",
        [f"explicit {name}({ambassador})", f"explicit {name}({ambassador}, {value} const& value)"],
        override(SAME_TYPE) + virtual(f"{name}& set({value} const& value)", f"void get({value}& value)"),
    )
    return Header(f"encoding/{name}.h", INCLUDES, [forward(value, "RTIambassador"), declaration])


def headers(edition: Edition) -> Iterator[Header]:
    yield from foundations(edition)
    classes = [basic(edition, name, value) for name, value in basic_elements(edition).items()]
    yield Header("encoding/BasicDataElements.h", [*INCLUDES, "string"], classes)
    yield opaque_data(edition)
    yield from sequences(edition)
    yield variant_record(edition, "HLAvariantRecord", "Encodes a discriminant, and its alternative if it has one.")
    if is_hla4(edition):
        doc = "Encodes a discriminant, a length and an alternative. An unknown alternative is kept as bytes."
        yield variant_record(edition, "HLAextendableVariantRecord", doc)
        yield time_element(edition, "LogicalTime")
        yield time_element(edition, "LogicalTimeInterval")
