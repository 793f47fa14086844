// What the generated code has for vendor.cpp, and needs from it.
#pragma once

#include "conversions/arguments.h"

#include <wshla_adapter.h>

namespace rti1516e {

/// Calls any service but `connect`. The result, if the service has one, is kept in `out`.
void const* make_call(RTIambassador& rti, Times& times, wshla_call const& call, Arguments& out);

/// Starts a membership, and gives the result of the join.
wshla_joined joined(RTIambassador& rti, Times& times, FederateHandle const& own);

void deliver(wshla_callback const& callback);

} // namespace rti1516e
