"""VariableLengthData."""

from collections.abc import Iterator

from generator.cpp.editions import Edition
from generator.cpp_values.header import Header, cpp_class, forward, note, plain


def headers(_: Edition) -> Iterator[Header]:
    declaration = cpp_class(
        "The bytes of a value or a tag. They are a copy, or borrowed from the caller, or taken over from the caller.",
        "VariableLengthData",
        plain(
            "VariableLengthData()",
            "VariableLengthData(void const* data, size_t size)",
            note("Copies the bytes, even if `other` only borrows them."),
            "VariableLengthData(VariableLengthData const& other)",
            "~VariableLengthData()",
            "VariableLengthData& operator=(VariableLengthData const& other)",
        ),
        plain(
            note("Never null. Valid until this object changes or is destroyed."),
            "void const* data() const",
            "size_t size() const",
        ),
        plain(
            note("Copies the bytes. Allocates only if they do not fit this object's buffer."),
            "void setData(void const* data, size_t size)",
            note("Borrows the bytes, which must stay valid until this object changes or is destroyed."),
            "void setDataPointer(void* data, size_t size)",
            note("Takes over the bytes, and later frees them with `deleter`, or as an array of char if it is null."),
            "void takeDataPointer(void* data, size_t size, VariableLengthDataDeleteFunction deleter = nullptr)",
        ),
        private=plain("friend class VariableLengthDataFriend", "VariableLengthDataImplementation* _impl"),
    )
    deleter = "typedef void (*VariableLengthDataDeleteFunction)(void* data);"
    parts = [forward("VariableLengthDataImplementation"), deleter, declaration]
    yield Header("VariableLengthData.h", ["cstddef"], parts)
