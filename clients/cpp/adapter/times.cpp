#include "times.h"

#include "conversions/time_encoding.h"

#include <RTI/time/HLAfloat64Interval.h>
#include <RTI/time/HLAfloat64Time.h>
#include <RTI/time/HLAinteger64Interval.h>
#include <RTI/time/HLAinteger64Time.h>

#include <string_view>
#include <typeinfo>

namespace rti1516e {

namespace {

wshla_time_kind kind = WSHLA_FLOAT64_TIME;

/// The values have the standard's classes, whose accessors are then used. Portico's have no encoding.
bool is_standard = false;

/// Only the forms with VariableLengthData are used, since CERTI's classes have the others at different places.
template <class Value> wshla_time read_encoded(Value const& value) {
    VariableLengthData const encoded = value.encode();
    return encoded.size() == sizeof(EncodedTime) ? decode_time(kind, encoded.data()) : wshla_time{};
}

template <class Value> void write_encoded(Value& target, wshla_time const& value) {
    EncodedTime const bytes = encode_time(value);
    target.decode(VariableLengthData(bytes.data(), bytes.size()));
}

std::unique_ptr<LogicalTimeFactory> time_factory(RTIambassador& rti) {
    try {
        return std::unique_ptr<LogicalTimeFactory>(rti.getTimeFactory().release());
    } catch (RTIinternalError const&) {
        return std::unique_ptr<LogicalTimeFactory>(LogicalTimeFactoryFactory::makeLogicalTimeFactory(L"").release());
    }
}

} // namespace

// NOLINTBEGIN(bugprone-branch-clone)
wshla_time to_c(LogicalTime const& time) {
    if (!is_standard) return read_encoded(time);
    if (kind == WSHLA_FLOAT64_TIME) return {kind, static_cast<HLAfloat64Time const&>(time).getTime(), 0};
    return {kind, 0, static_cast<HLAinteger64Time const&>(time).getTime()};
}

wshla_time to_c(LogicalTimeInterval const& interval) {
    if (!is_standard) return read_encoded(interval);
    if (kind == WSHLA_FLOAT64_TIME) return {kind, static_cast<HLAfloat64Interval const&>(interval).getInterval(), 0};
    return {kind, 0, static_cast<HLAinteger64Interval const&>(interval).getInterval()};
}
// NOLINTEND(bugprone-branch-clone)

void Times::make_values(RTIambassador& rti) {
    std::unique_ptr<LogicalTimeFactory> const factory = time_factory(rti);
    if (!factory) throw RTIinternalError(L"it has no time factory");
    time_.reset(factory->makeInitial().release());
    // CERTI's factory is that of IEEE 1516-2000, which has only two methods. The second one makes an interval.
    LogicalTime* const second = factory->makeFinal().release();
    LogicalTime const& first = *time_;
    if (typeid(*second) == typeid(first)) {
        delete second;
        interval_.reset(factory->makeZero().release());
    } else {
        interval_.reset(reinterpret_cast<LogicalTimeInterval*>(second));
    }
}

wshla_time_kind Times::start(RTIambassador& rti) {
    try {
        fault_.clear();
        make_values(rti);
        LogicalTime const& made = *time_;
        std::string_view const type = typeid(made).name();
        bool const is_whole = type == "N8rti1516e16HLAinteger64TimeE";
        is_standard = is_whole || type == "N8rti1516e14HLAfloat64TimeE";
        kind = is_whole ? WSHLA_INTEGER64_TIME : WSHLA_FLOAT64_TIME;
        if (is_standard) return kind;
        // Another class will do if it reads one of the standard's encodings.
        for (wshla_time_kind const tried : {WSHLA_FLOAT64_TIME, WSHLA_INTEGER64_TIME}) {
            kind = tried;
            if (time({kind, 12345, 12345}).toString().find(L"12345") != std::wstring::npos) return kind;
        }
        fault_ = time_->implementationName() + L" has the encoding of neither HLAfloat64Time nor HLAinteger64Time";
    } catch (Exception const& exception) {
        fault_ = L"no time can be made: " + exception.what();
    }
    return kind = WSHLA_FLOAT64_TIME;
}

LogicalTime& Times::time() {
    if (!fault_.empty()) throw RTIinternalError(fault_);
    return *time_;
}

LogicalTimeInterval& Times::interval() {
    if (!fault_.empty()) throw RTIinternalError(fault_);
    return *interval_;
}

LogicalTime const& Times::time(wshla_time const& value) {
    if (!is_standard) {
        write_encoded(time(), value);
    } else if (kind == WSHLA_FLOAT64_TIME) {
        static_cast<HLAfloat64Time&>(time()).setTime(value.real);
    } else {
        static_cast<HLAinteger64Time&>(time()).setTime(value.whole);
    }
    return *time_;
}

LogicalTimeInterval const& Times::interval(wshla_time const& value) {
    if (!is_standard) {
        write_encoded(interval(), value);
    } else if (kind == WSHLA_FLOAT64_TIME) {
        static_cast<HLAfloat64Interval&>(interval()).setInterval(value.real);
    } else {
        static_cast<HLAinteger64Interval&>(interval()).setInterval(value.whole);
    }
    return *interval_;
}

} // namespace rti1516e
