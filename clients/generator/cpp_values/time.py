"""Logical time: the interfaces, the two standard types, and their factories."""

from collections.abc import Iterator

from generator.cpp.editions import Edition
from generator.cpp_values.header import (
    Header,
    cpp_class,
    forward,
    is_hla4,
    note,
    override,
    owner,
    plain,
    pure,
    virtual,
)

TIME, INTERVAL, FACTORY = "LogicalTime", "LogicalTimeInterval", "LogicalTimeFactory"

# The prefix of the classes' names, their number, and how the time's constructor takes that number.
STANDARD_TYPES = (("HLAfloat64", "double", "double const&"), ("HLAinteger64", "Integer64", "Integer64"))
SPECIAL_VALUES = {TIME: ("Initial", "Final"), INTERVAL: ("Zero", "Epsilon")}


def interface_path(edition: Edition, name: str) -> str:
    return f"time/{name}.h" if is_hla4(edition) else f"{name}.h"


def encoded_forms(edition: Edition) -> tuple[str, str]:
    return "VariableLengthData const& encoded", f"{'void const*' if is_hla4(edition) else 'void*'} buffer, size_t size"


def value_methods(edition: Edition, base: str, name: str) -> list[str]:
    """The virtual methods of LogicalTime or LogicalTimeInterval, as the class `name` declares them."""
    difference = ["void setToDifference(LogicalTime const& minuend, LogicalTime const& subtrahend)"]
    return [
        *(method for value in SPECIAL_VALUES[base] for method in (f"void set{value}()", f"bool is{value}() const")),
        f"{name if is_hla4(edition) else base}& operator=({base} const& other)",
        *(f"{base}& operator{sign}=(LogicalTimeInterval const& interval)" for sign in "+-"),
        *(f"bool operator{relation}({base} const& other) const" for relation in (">", "<", "==", ">=", "<=")),
        *(difference if base == INTERVAL else []),
        "VariableLengthData encode() const",
        note("Returns the number of bytes written. Throws CouldNotEncode if they do not fit."),
        "size_t encode(void* buffer, size_t size) const",
        "size_t encodedLength() const",
        *(f"void decode({form})" for form in encoded_forms(edition)),
        "std::wstring toString() const",
        note("The name of the time type, as given when the federation was created."),
        "std::wstring implementationName() const",
    ]


def factory_methods(edition: Edition) -> list[str]:
    return [
        *(f"{owner(edition, base)} make{value}()" for base, values in SPECIAL_VALUES.items() for value in values),
        *(f"{owner(edition, base)} decode{base}({form})" for base in SPECIAL_VALUES for form in encoded_forms(edition)),
        "std::wstring getName() const",
    ]


def interfaces(edition: Edition) -> Iterator[Header]:
    for base, other, doc in (
        (TIME, INTERVAL, "A point in logical time."),
        (INTERVAL, TIME, "A distance in logical time, such as a lookahead."),
    ):
        destructor = virtual(f"~{base}() noexcept = {'default' if is_hla4(edition) else '0'}")
        declaration = cpp_class(doc, base, destructor, pure(*value_methods(edition, base, base)))
        printer = f"RTI_EXPORT std::wostream& operator<<(std::wostream& stream, {base} const& value);"
        includes = ["Exception.h", "VariableLengthData.h", "ostream", "string"]
        yield Header(interface_path(edition, base), includes, [forward(other), declaration, printer])

    factory = cpp_class(
        "Makes the times and intervals of one time type.",
        FACTORY,
        pure(f"~{FACTORY}() noexcept"),
        pure(*factory_methods(edition)),
    )
    lookup = plain(f"static {owner(edition, FACTORY)} makeLogicalTimeFactory(std::wstring const& name)")
    standard = cpp_class(
        "Finds the factory of HLAfloat64Time or HLAinteger64Time. An empty name means HLAfloat64Time, and any other "
        "name gives a null pointer.",
        "HLAlogicalTimeFactoryFactory",
        lookup,
    )
    replaceable = cpp_class(
        "The one function of the fedtime library, which a federation may replace. wshla's own library calls "
        "HLAlogicalTimeFactoryFactory.",
        "LogicalTimeFactoryFactory",
        lookup,
        prefix="class RTI_EXPORT_FEDTIME",
    )
    path = interface_path(edition, FACTORY)
    parts = [
        forward(TIME, INTERVAL, "VariableLengthData"),
        factory,
        *([] if is_hla4(edition) else [standard, replaceable]),
    ]
    yield Header(path, ["Exception.h", "memory", "string"], parts)
    if is_hla4(edition):
        yield Header("time/HLAlogicalTimeFactoryFactory.h", [path], [standard])
        yield Header("libfedtime/LogicalTimeFactoryFactory.h", [path], [replaceable])


def standard_value(edition: Edition, base: str, name: str, number: str, argument: str) -> list[str]:
    noun, (low, _) = ("Time" if base == TIME else "Interval"), SPECIAL_VALUES[base]
    declaration = cpp_class(
        f"The standard {noun.lower()} that is one {number}. A sum stops at the largest finite {number}, and a "
        f"difference below zero throws IllegalTimeArithmetic.",
        f"{name} : public {base}",
        plain(
            note(f"The same as after set{low}()."),
            f"{name}()",
            f"{name}({argument} value)",
            f"{name}({base} const& other)",
            f"{name}({name} const& other)",
            f"~{name}() noexcept override",
        ),
        override(*value_methods(edition, base, name)),
        virtual(f"{number} get{noun}() const", f"void set{noun}({number} value)")
        + virtual(f"{name}& operator=({name} const& other)")
        + plain(f"operator {number}() const"),
        private=plain(f"{name}Impl* _impl"),
    )
    return [forward(f"{name}Impl"), declaration]


def headers(edition: Edition) -> Iterator[Header]:
    yield from interfaces(edition)
    for prefix, number, argument in STANDARD_TYPES:
        time, interval, factory = f"{prefix}Time", f"{prefix}Interval", f"{prefix}TimeFactory"
        includes = [interface_path(edition, INTERVAL), "encoding/EncodingConfig.h"]
        yield Header(f"time/{interval}.h", includes, standard_value(edition, INTERVAL, interval, number, number))
        includes = [interface_path(edition, TIME), f"time/{interval}.h"]
        yield Header(f"time/{time}.h", includes, standard_value(edition, TIME, time, number, argument))
        declaration = cpp_class(
            f"Makes {time} and {interval}.",
            f"{factory} : public {FACTORY}",
            plain(f"{factory}()", f"~{factory}() noexcept override"),
            override(*factory_methods(edition)),
            virtual(
                f"{owner(edition, time)} makeLogicalTime({number} value)",
                f"{owner(edition, interval)} makeLogicalTimeInterval({number} value)",
            ),
        )
        includes = [interface_path(edition, FACTORY), f"time/{time}.h"]
        yield Header(f"time/{factory}.h", includes, [f'const std::wstring {time}Name(L"{time}");', declaration])
