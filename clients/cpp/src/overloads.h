// Chooses which overload of a callback to call.
#pragma once

#include <RTI/FederateAmbassador.h>

namespace WSHLA_NAMESPACE {

/// A callback's overloads are consecutive virtual methods, each with more arguments than the one before. `first` counts
/// FederateAmbassador's methods from 0, and `exact` and the result count the overloads from 0.
///
/// Returns `exact` if the federate overrides it, else the nearest overridden one with more arguments, else the nearest
/// with fewer.
int choose_overload(FederateAmbassador const& federate, int first, int count, int exact);

} // namespace WSHLA_NAMESPACE
