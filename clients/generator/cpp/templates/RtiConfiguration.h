#pragma once

#include <RTI/SpecificConfig.h>

#include <string>

namespace $namespace {

/// Tells `connect` where the RTI is. The environment variable WSHLA_URL overrides it.
class RTI_EXPORT RtiConfiguration {
public:
    static RtiConfiguration createConfiguration();

    RtiConfiguration& withConfigurationName(std::wstring const& name);
    /// A URL, or a host with an optional port.
    RtiConfiguration& withRtiAddress(std::wstring const& address);
    RtiConfiguration& withAdditionalSettings(std::wstring const& settings);

    std::wstring const& configurationName() const;
    std::wstring const& rtiAddress() const;
    std::wstring const& additionalSettings() const;

private:
    std::wstring name_;
    std::wstring address_;
    std::wstring settings_;
};

} // namespace $namespace
