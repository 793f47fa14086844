// The encoders of one number, character or string.
#include "../values/aliases.h"
#include "element.h"
#include "formats.h"
#include "number_view.h"

#include <RTI/encoding/BasicDataElements.h>

#include <type_traits>
#include <utility>

namespace WSHLA_NAMESPACE {
namespace encoding {

/// A value of its own, or the caller's variable.
template <class Encoding> class Basic : Variable {
public:
    using Format = Encoding;
    using Value = typename Format::Value;

    explicit Basic(Value value) : Variable{&own_}, own_(std::move(value)) {}
    explicit Basic(Value* variable) : Variable{variable == nullptr ? &own_ : variable} {}
    Basic(Basic const& other) : Variable{&own_}, own_(other.value()) {}
    Basic& operator=(Basic const&) = delete;

    Value& value() const { return *static_cast<Value*>(address); }

    /// A string that was set as surrogate pairs is given as a receiver would decode it.
    Value get() const {
        Value copy = value();
        if constexpr (std::is_same_v<Format, UnicodeString>) Format::join_pairs(copy);
        return copy;
    }

    void borrow(char const* type, Value* variable) {
        if (variable == nullptr) fail(type, "was given a null pointer");
        address = variable;
    }

    static constexpr unsigned boundary() { return Format::boundary; }
    size_t length() const { return Format::length(value()); }
    void write(Octet* bytes) const { Format::write(value(), bytes); }
    void read(Reader& reader) { Format::read(reader, value()); }

    /// An integer is its own hash, as in other RTIs' libraries.
    Integer64 hash(DataElement const& element) const {
        if constexpr (std::is_integral_v<Value>) {
            return static_cast<Integer64>(value()); // NOLINT(bugprone-signed-char-misuse)
        } else {
            return element.DataElement::hash();
        }
    }

private:
    Value own_{};
};

template <class Value> using BigEndian = Number<Value, ByteOrder::big>;
template <class Value> using LittleEndian = Number<Value, ByteOrder::little>;

} // namespace encoding

// NOLINTBEGIN(bugprone-macro-parentheses)

#define WSHLA_BASIC(Class, Type, Format)                                                                               \
    class Class##Implementation : public encoding::Basic<encoding::Format> {                                           \
        using Basic::Basic;                                                                                            \
    };                                                                                                                 \
    WSHLA_LEAF(Class)                                                                                                  \
    Class::Class() : Class(static_cast<Type*>(nullptr)) {}                                                             \
    Class::Class(Type const& value) : _impl(new Class##Implementation(value)) {}                                       \
    Class::Class(Type* variable) : _impl(new Class##Implementation(variable)) {}                                       \
    Class& Class::operator=(Class const& other) { return this == &other ? *this : *this = other._impl->value(); }      \
    Class& Class::operator=(Type value) {                                                                              \
        _impl->value() = std::move(value);                                                                             \
        return *this;                                                                                                  \
    }                                                                                                                  \
    WSHLA_SETTER(Class, set(Type value), *this = std::move(value))                                                     \
    void Class::setDataPointer(Type* variable) { _impl->borrow(#Class, variable); }                                    \
    Type Class::get() const { return _impl->get(); }                                                                   \
    Class::operator Type() const { return _impl->get(); }                                                              \
    Integer64 Class::hash() const { return _impl->hash(*this); }

#define WSHLA_NUMBERS(Prefix, Type)                                                                                    \
    WSHLA_BASIC(Prefix##BE, Type, BigEndian<Type>)                                                                     \
    WSHLA_BASIC(Prefix##LE, Type, LittleEndian<Type>)

// NOLINTEND(bugprone-macro-parentheses)

#define WSHLA_LONG_ALIASES(name, code, long_code)                                                                      \
    WSHLA_ALIAS(name "C1ERK", code, long_code)                                                                         \
    WSHLA_ALIAS(name "C2ERK", code, long_code)                                                                         \
    WSHLA_ALIAS(name "C1EP", code, long_code)                                                                          \
    WSHLA_ALIAS(name "C2EP", code, long_code)                                                                          \
    WSHLA_ALIAS(name "aSE", code, long_code)                                                                           \
    WSHLA_ALIAS(name "3setE", code, long_code)                                                                         \
    WSHLA_ALIAS(name "14setDataPointerEP", code, long_code)                                                            \
    WSHLA_CONVERSION_ALIAS(name, code, long_code)

WSHLA_BASIC(HLAASCIIchar, char, BigEndian<char>)
WSHLA_BASIC(HLAASCIIstring, std::string, AsciiString)
WSHLA_BASIC(HLAunicodeChar, wchar_t, UnicodeChar)
WSHLA_BASIC(HLAunicodeString, std::wstring, UnicodeString)
#if _GLIBCXX_USE_CXX11_ABI
// GCC 5 and 6 add an ABI tag to these two names.
#define WSHLA_STRING_CODE(character)                                                                                   \
    "NSt7__cxx1112basic_stringI" character "St11char_traitsI" character "ESaI" character "EEE"
WSHLA_CONVERSION_ALIAS("14HLAASCIIstring", WSHLA_STRING_CODE("c"), WSHLA_STRING_CODE("c") "B5cxx11")
WSHLA_CONVERSION_ALIAS("16HLAunicodeString", WSHLA_STRING_CODE("w"), WSHLA_STRING_CODE("w") "B5cxx11")
#endif
WSHLA_BASIC(HLAboolean, bool, Boolean)
WSHLA_BASIC(HLAbyte, Octet, BigEndian<Octet>)
WSHLA_BASIC(HLAoctet, Octet, BigEndian<Octet>)
WSHLA_BASIC(HLAoctetPairBE, OctetPair, Pair<wshla::ByteOrder::big>)
WSHLA_BASIC(HLAoctetPairLE, OctetPair, Pair<wshla::ByteOrder::little>)
WSHLA_NUMBERS(HLAfloat32, float)
WSHLA_NUMBERS(HLAfloat64, double)
WSHLA_NUMBERS(HLAinteger16, Integer16)
WSHLA_NUMBERS(HLAinteger32, Integer32)
WSHLA_NUMBERS(HLAinteger64, Integer64)
WSHLA_LONG_ALIASES("14HLAinteger64BE", "x", "l")
WSHLA_LONG_ALIASES("14HLAinteger64LE", "x", "l")
#if WSHLA_EDITION == 2025
WSHLA_NUMBERS(HLAunsignedInteger16, UnsignedInteger16)
WSHLA_NUMBERS(HLAunsignedInteger32, UnsignedInteger32)
WSHLA_NUMBERS(HLAunsignedInteger64, UnsignedInteger64)
WSHLA_LONG_ALIASES("22HLAunsignedInteger64BE", "y", "m")
WSHLA_LONG_ALIASES("22HLAunsignedInteger64LE", "y", "m")
#endif

namespace encoding {
namespace {

/// Derives from the element's class only to name its protected `_impl`.
template <class Class> struct Viewer : Class {
    static NumberView view(DataElement const& element) {
        auto const& member = static_cast<Class const&>(element).*&Viewer::_impl;
        using Format = typename std::remove_reference_t<decltype(*member)>::Format;
        return {&member, Format::boundary, Format::byte_order};
    }
};

template <class... Classes> NumberView view_as_one_of(DataElement const& element) {
    NumberView view;
    static_cast<void>(((is_exactly<Classes>(element) && (view = Viewer<Classes>::view(element), true)) || ...));
    return view;
}

} // namespace

NumberView view_number(DataElement const& element) {
    return view_as_one_of<HLAfloat32BE, HLAfloat64BE, HLAfloat64LE, HLAfloat32LE, HLAoctet, HLAbyte, HLAASCIIchar,
#if WSHLA_EDITION == 2025
                          HLAunsignedInteger16BE, HLAunsignedInteger32BE, HLAunsignedInteger64BE,
                          HLAunsignedInteger16LE, HLAunsignedInteger32LE, HLAunsignedInteger64LE,
#endif
                          HLAinteger16BE, HLAinteger32BE, HLAinteger64BE, HLAinteger16LE, HLAinteger32LE,
                          HLAinteger64LE>(element);
}

} // namespace encoding

} // namespace WSHLA_NAMESPACE
