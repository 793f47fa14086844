// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/time/LogicalTimeFactory.h>

namespace rti1516_2025 {

/// Finds the factory of HLAfloat64Time or HLAinteger64Time. An empty name means HLAfloat64Time, and any other name
/// gives a null pointer.
class RTI_EXPORT HLAlogicalTimeFactoryFactory {
public:
    static std::unique_ptr<LogicalTimeFactory> makeLogicalTimeFactory(std::wstring const& name);
};

} // namespace rti1516_2025
