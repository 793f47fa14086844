#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/Typedefs.h>
@2025 #include <RTI/auth/Credentials.h>

namespace $namespace {

class FederateAmbassador;
class LogicalTime;
class LogicalTimeFactory;
class LogicalTimeInterval;
class RangeBounds;
@2025 class RtiConfiguration;

/// The services that a federate calls. Any thread may call them.
class RTI_EXPORT RTIambassador {
protected:
    RTIambassador() noexcept;

public:
    virtual ~RTIambassador();

$services
};

} // namespace $namespace
