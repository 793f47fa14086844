// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/time/LogicalTimeFactory.h>

namespace rti1516_2025 {

/// The one function of the fedtime library, which a federation may replace. wshla's own library calls
/// HLAlogicalTimeFactoryFactory.
class RTI_EXPORT_FEDTIME LogicalTimeFactoryFactory {
public:
    static std::unique_ptr<LogicalTimeFactory> makeLogicalTimeFactory(std::wstring const& name);
};

} // namespace rti1516_2025
