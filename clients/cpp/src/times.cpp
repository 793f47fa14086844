#include "times.h"

#include "conversions/time_encoding.h"
#include "status.h"

#include <RTI/time/HLAfloat64Interval.h>
#include <RTI/time/HLAfloat64Time.h>
#include <RTI/time/HLAinteger64Interval.h>
#include <RTI/time/HLAinteger64Time.h>

#include <typeinfo>

namespace WSHLA_NAMESPACE {

namespace {

wchar_t const* name_of(wshla_time_kind kind) {
    return kind == WSHLA_INTEGER64_TIME ? L"HLAinteger64Time" : L"HLAfloat64Time";
}

/// Looks at the class first, because implementationName allocates.
template <class Real, class Whole, class Value> wshla_time_kind kind_of_either(Value const& value) {
    if (typeid(value) == typeid(Real)) return WSHLA_FLOAT64_TIME;
    if (typeid(value) == typeid(Whole)) return WSHLA_INTEGER64_TIME;
    std::wstring const name = value.implementationName();
    for (wshla_time_kind const kind : {WSHLA_FLOAT64_TIME, WSHLA_INTEGER64_TIME}) {
        if (name == name_of(kind) && value.encodedLength() == sizeof(EncodedTime)) return kind;
    }
    return WSHLA_NO_TIME;
}

wshla_time_kind kind_of(LogicalTime const& time) { return kind_of_either<HLAfloat64Time, HLAinteger64Time>(time); }

wshla_time_kind kind_of(LogicalTimeInterval const& interval) {
    return kind_of_either<HLAfloat64Interval, HLAinteger64Interval>(interval);
}

template <class Refusal, class Value> wshla_time read(Value const& value) {
    wshla_time_kind const kind = kind_of(value);
    if (kind == WSHLA_NO_TIME) {
        throw Refusal(L"the time implementation \"" + value.implementationName() +
                      L"\" is neither HLAfloat64Time nor HLAinteger64Time");
    }
    EncodedTime bytes{};
    value.encode(bytes.data(), bytes.size());
    return decode_time(kind, bytes.data());
}

template <class Value> void write(Value& target, wshla_time const& value) {
    EncodedTime bytes = encode_time(value);
    target.decode(bytes.data(), bytes.size());
}

template <class Value> bool write_checked(Value& target, wshla_time const& result) {
    if (result.kind == WSHLA_NO_TIME) return false;
    if (kind_of(target) != result.kind) {
        throw RTIinternalError(std::wstring(L"the federation uses ") + name_of(result.kind) +
                               L", and the argument for the result is of " + target.implementationName());
    }
    write(target, result);
    return true;
}

} // namespace

wshla_time to_c(LogicalTime const& time) { return read<InvalidLogicalTime>(time); }

wshla_time to_c(LogicalTimeInterval const& interval) { return read<InvalidLookahead>(interval); }

void assign(LogicalTime& target, wshla_time const& value) { write(target, value); }

bool store_result(LogicalTime& target, wshla_time const& result) { return write_checked(target, result); }

bool store_result(LogicalTimeInterval& target, wshla_time const& result) { return write_checked(target, result); }

wshla_time_kind joined_time_kind(wshla_ambassador* rti) {
    wshla_time_kind kind = WSHLA_NO_TIME;
    check(wshla_get_time_kind(rti, &kind));
    return kind;
}

std::unique_ptr<LogicalTimeFactory> make_time_factory(wshla_time_kind kind) {
    std::unique_ptr<LogicalTimeFactory> factory(
        LogicalTimeFactoryFactory::makeLogicalTimeFactory(name_of(kind)).release());
    if (!factory) throw RTIinternalError(std::wstring(L"the time library has no factory for ") + name_of(kind));
    return factory;
}

} // namespace WSHLA_NAMESPACE
