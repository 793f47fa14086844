// HLAfloat64Time and HLAinteger64Time, with their intervals and factories.
//
// A time keeps its number in the bits of its one pointer, so it never allocates.
#include <RTI/time/HLAfloat64TimeFactory.h>
#include <RTI/time/HLAinteger64TimeFactory.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <typeinfo>

#include "../values/aliases.h"
#include "../values/byte_order.h"
#include "../values/edition.h"
#include "interfaces.h"

namespace WSHLA_NAMESPACE {
namespace {

constexpr size_t encoded_size = 8;

template <class Number> constexpr bool is_real = std::is_floating_point_v<Number>;
template <class Number> constexpr Number largest = std::numeric_limits<Number>::max();
template <class Number> constexpr Number epsilon = is_real<Number> ? std::numeric_limits<Number>::denorm_min() : 1;
template <class Number> constexpr wchar_t const* type_name = is_real<Number> ? L"HLAfloat64Time" : L"HLAinteger64Time";

/// The shortest text that reads back as the same number.
template <class Number> std::wstring to_text(Number number) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

template <class Number> Number checked_result(Number result) {
    if (result >= 0) return std::min(result, largest<Number>);
    throw IllegalTimeArithmetic(L"the result would be " + to_text(result) + L", but logical time starts at 0");
}

/// An interval other than zero always changes a double, even one so large that plain addition would not. A sum stops
/// at the final time, because C++ federates add lookaheads to it and other RTIs' libraries let them.
double sum(double left, double right) {
    double const result = left + right;
    bool const absorbed = result == left && right != 0;
    return checked_result(absorbed ? std::nextafter(left, std::copysign(HUGE_VAL, right)) : result);
}

Integer64 sum(Integer64 left, Integer64 right) {
    if (right > 0 && left > largest<Integer64> - right) return largest<Integer64>;
    // Two negative numbers could overflow, and either one is already before the initial time.
    return checked_result(left < 0 && right < 0 ? left : left + right);
}

template <class Number> Number difference(Number left, Number right) {
    return sum(left, -std::max(right, -largest<Number>));
}

template <class Number> size_t encode_number(Number number, void* buffer, size_t size) {
    if (buffer == nullptr || size < encoded_size)
        throw CouldNotEncode(type_name<Number> + std::wstring(L" needs a buffer of 8 bytes"));
    wshla::store(number, buffer);
    return encoded_size;
}

template <class Number> Number decode_number(void const* buffer, size_t size) {
    if (buffer == nullptr || size < encoded_size) {
        size_t const given = buffer == nullptr ? 0 : size;
        throw CouldNotDecode(type_name<Number> + (L" needs 8 bytes, but there are " + std::to_wstring(given)));
    }
    auto const number = wshla::load<Number>(buffer);
    if (std::isnan(number)) throw CouldNotDecode(L"the bytes of an HLAfloat64Time are not a number");
    return number;
}

/// The number in a time or interval. Another class of the same time type gives its number through its encoding.
template <class Class, class Number, class Invalid, class Base> Number number_of(Base const& value) {
    // The first test costs much less than the second.
    if (&typeid(value) == &typeid(Class)) return static_cast<Class const&>(value);
    if (auto const* derived = dynamic_cast<Class const*>(&value)) return *derived;
    VariableLengthData const encoded = value.encode();
    if (value.implementationName() != type_name<Number> || encoded.size() != encoded_size)
        throw Invalid(type_name<Number> + (L" cannot be combined with " + value.implementationName()));
    return wshla::load<Number>(encoded.data());
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)

#define WSHLA_COMPARISON(Class, Base, Number, relation)                                                                \
    bool Class::operator relation(Base const& other) const {                                                           \
        return Number(*this) relation number_of<Class, Number, Invalid##Base>(other);                                  \
    }

/// What a time and an interval have in common. `Noun` is Time or Interval.
#define WSHLA_TIME_VALUE(Prefix, Noun, Base, Number, Argument)                                                         \
    Prefix##Noun::Prefix##Noun() : Prefix##Noun(Number{0}) {}                                                          \
    Prefix##Noun::Prefix##Noun(Argument value) : _impl(wshla::bit_cast<Prefix##Noun##Impl*>(value)) {}                 \
    Prefix##Noun::Prefix##Noun(Base const& other)                                                                      \
        : Prefix##Noun(number_of<Prefix##Noun, Number, Invalid##Base>(other)) {}                                       \
    Prefix##Noun::Prefix##Noun(Prefix##Noun const& other) : Prefix##Noun(Number(other)) {}                             \
    Prefix##Noun::~Prefix##Noun() noexcept = default;                                                                  \
    Prefix##Noun::operator Number() const { return wshla::bit_cast<Number>(_impl); }                                   \
    Number Prefix##Noun::get##Noun() const { return *this; }                                                           \
    void Prefix##Noun::set##Noun(Number value) { _impl = wshla::bit_cast<Prefix##Noun##Impl*>(value); }                \
    Prefix##Noun& Prefix##Noun::operator=(Prefix##Noun const& other) {                                                 \
        if (this != &other) set##Noun(other);                                                                          \
        return *this;                                                                                                  \
    }                                                                                                                  \
    WSHLA_ASSIGNED(Prefix##Noun, Base) Prefix##Noun::operator=(Base const& other) {                                    \
        return *this = Prefix##Noun(other);                                                                            \
    }                                                                                                                  \
    Base& Prefix##Noun::operator+=(LogicalTimeInterval const& interval) {                                              \
        set##Noun(sum(Number(*this), Number(Prefix##Interval(interval))));                                             \
        return *this;                                                                                                  \
    }                                                                                                                  \
    Base& Prefix##Noun::operator-=(LogicalTimeInterval const& interval) {                                              \
        set##Noun(difference<Number>(*this, Prefix##Interval(interval)));                                              \
        return *this;                                                                                                  \
    }                                                                                                                  \
    WSHLA_COMPARISON(Prefix##Noun, Base, Number, >)                                                                    \
    WSHLA_COMPARISON(Prefix##Noun, Base, Number, <)                                                                    \
    WSHLA_COMPARISON(Prefix##Noun, Base, Number, ==)                                                                   \
    WSHLA_COMPARISON(Prefix##Noun, Base, Number, >=)                                                                   \
    WSHLA_COMPARISON(Prefix##Noun, Base, Number, <=)                                                                   \
    VariableLengthData Prefix##Noun::encode() const {                                                                  \
        std::array<char, encoded_size> bytes{};                                                                        \
        return {bytes.data(), encode_number<Number>(*this, bytes.data(), bytes.size())};                               \
    }                                                                                                                  \
    size_t Prefix##Noun::encode(void* buffer, size_t size) const {                                                     \
        return encode_number<Number>(*this, buffer, size);                                                             \
    }                                                                                                                  \
    size_t Prefix##Noun::encodedLength() const { return encoded_size; }                                                \
    void Prefix##Noun::decode(VariableLengthData const& encoded) {                                                     \
        set##Noun(decode_number<Number>(encoded.data(), encoded.size()));                                              \
    }                                                                                                                  \
    void Prefix##Noun::decode(EncodedBuffer buffer, size_t size) { set##Noun(decode_number<Number>(buffer, size)); }   \
    std::wstring Prefix##Noun::toString() const { return to_text<Number>(*this); }                                     \
    std::wstring Prefix##Noun::implementationName() const { return type_name<Number>; }                                \
    Owner<Prefix##Noun> Prefix##TimeFactory::make##Base(Number value) {                                                \
        return Owner<Prefix##Noun>(new Prefix##Noun(value));                                                           \
    }                                                                                                                  \
    Owner<Base> Prefix##TimeFactory::decode##Base(VariableLengthData const& encoded) {                                 \
        return Owner<Base>(new Prefix##Noun(decode_number<Number>(encoded.data(), encoded.size())));                   \
    }                                                                                                                  \
    Owner<Base> Prefix##TimeFactory::decode##Base(EncodedBuffer buffer, size_t size) {                                 \
        return Owner<Base>(new Prefix##Noun(decode_number<Number>(buffer, size)));                                     \
    }

/// The methods that set, test and make one of the four values that have a name.
#define WSHLA_NAMED_VALUE(Prefix, Noun, Base, Name, number)                                                            \
    void Prefix##Noun::set##Name() { set##Noun(number); }                                                              \
    bool Prefix##Noun::is##Name() const { return get##Noun() == number; }                                              \
    Owner<Base> Prefix##TimeFactory::make##Name() { return Owner<Base>(new Prefix##Noun(number)); }

#define WSHLA_TIME_TYPE(Prefix, Number, TimeArgument)                                                                  \
    WSHLA_TIME_VALUE(Prefix, Time, LogicalTime, Number, TimeArgument)                                                  \
    WSHLA_TIME_VALUE(Prefix, Interval, LogicalTimeInterval, Number, Number)                                            \
    WSHLA_NAMED_VALUE(Prefix, Time, LogicalTime, Initial, Number{0})                                                   \
    WSHLA_NAMED_VALUE(Prefix, Time, LogicalTime, Final, largest<Number>)                                               \
    WSHLA_NAMED_VALUE(Prefix, Interval, LogicalTimeInterval, Zero, Number{0})                                          \
    WSHLA_NAMED_VALUE(Prefix, Interval, LogicalTimeInterval, Epsilon, epsilon<Number>)                                 \
    void Prefix##Interval::setToDifference(LogicalTime const& minuend, LogicalTime const& subtrahend) {                \
        setInterval(difference<Number>(Prefix##Time(minuend), Prefix##Time(subtrahend)));                              \
    }                                                                                                                  \
    Prefix##TimeFactory::Prefix##TimeFactory() = default;                                                              \
    Prefix##TimeFactory::~Prefix##TimeFactory() noexcept = default;                                                    \
    std::wstring Prefix##TimeFactory::getName() const { return type_name<Number>; }

// NOLINTEND(bugprone-macro-parentheses)

WSHLA_TIME_TYPE(HLAfloat64, double, double const&)
WSHLA_TIME_TYPE(HLAinteger64, Integer64, Integer64)

Owner<LogicalTimeFactory> HLAlogicalTimeFactoryFactory::makeLogicalTimeFactory(std::wstring const& name) {
    if (name.empty() || name == type_name<double>) return Owner<LogicalTimeFactory>(new HLAfloat64TimeFactory);
    return Owner<LogicalTimeFactory>(name == type_name<Integer64> ? new HLAinteger64TimeFactory : nullptr);
}

#define WSHLA_LONG_ALIASES(name, setter, maker)                                                                        \
    WSHLA_ALIAS(name "C1E", "x", "l")                                                                                  \
    WSHLA_ALIAS(name "C2E", "x", "l")                                                                                  \
    WSHLA_ALIAS(name setter "E", "x", "l")                                                                             \
    WSHLA_ALIAS("23HLAinteger64TimeFactory" maker "E", "x", "l")                                                       \
    WSHLA_CONVERSION_ALIAS(name, "x", "l")

WSHLA_LONG_ALIASES("16HLAinteger64Time", "7setTime", "15makeLogicalTime")
WSHLA_LONG_ALIASES("20HLAinteger64Interval", "11setInterval", "23makeLogicalTimeInterval")

} // namespace WSHLA_NAMESPACE
