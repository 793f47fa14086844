#pragma once

#include <RTI/FederateAmbassador.h>

namespace $namespace {

/// Ignores every callback. Where a callback has several overloads, it is enough to override one: the library calls the
/// nearest that you have overridden.
class RTI_EXPORT NullFederateAmbassador : public FederateAmbassador {
public:
    NullFederateAmbassador();
    ~NullFederateAmbassador() noexcept override;

$overrides
};

} // namespace $namespace
