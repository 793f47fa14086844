// Converts logical times and intervals. It uses only their interfaces, so any class with a standard name and encoding
// will do, such as one from a replaced time library.
#pragma once

#include "time/interfaces.h"

#include <wshla.h>

#include <memory>

namespace WSHLA_NAMESPACE {

/// Throws InvalidLogicalTime for a time of another implementation.
wshla_time to_c(LogicalTime const& time);

/// Throws InvalidLookahead for an interval of another implementation.
wshla_time to_c(LogicalTimeInterval const& interval);

/// Sets a time that is known to be of the value's kind.
void assign(LogicalTime& target, wshla_time const& value);

/// Stores a query's result, if it has one, and returns whether it has. Throws if the target is of another kind.
bool store_result(LogicalTime& target, wshla_time const& result);
bool store_result(LogicalTimeInterval& target, wshla_time const& result);

/// The kind of time of the joined federation.
wshla_time_kind joined_time_kind(wshla_ambassador* rti);

/// Asks the time library, which the user may have replaced.
std::unique_ptr<LogicalTimeFactory> make_time_factory(wshla_time_kind kind);

} // namespace WSHLA_NAMESPACE
