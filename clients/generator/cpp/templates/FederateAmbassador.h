#pragma once

#include <RTI/Enums.h>
#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/Typedefs.h>

namespace $namespace {

class LogicalTime;

/// The callbacks that a federate receives. Their arguments are valid until they return. Derive from
/// NullFederateAmbassador to override only some.
class RTI_EXPORT FederateAmbassador {
protected:
    FederateAmbassador();

public:
    virtual ~FederateAmbassador() noexcept = 0;

$callbacks
};

} // namespace $namespace
