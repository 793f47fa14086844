// The constructors of the API's plain records.
#include <RTI/RTI1516.h>

namespace WSHLA_NAMESPACE {

FederateRestoreStatus::FederateRestoreStatus(FederateHandle const& before, FederateHandle const& after,
                                             RestoreStatus progress)
    : preRestoreHandle(before), postRestoreHandle(after), status(progress) {}

FederationExecutionInformation::FederationExecutionInformation(std::wstring const& name,
                                                               std::wstring const& timeImplementation)
    : federationExecutionName(name), logicalTimeImplementationName(timeImplementation) {}

#if WSHLA_EDITION == 2010

#define DEFINE_INFO(Name)                                                                                              \
    Name::Name() : hasProducingFederate(false), hasSentRegions(false) {}                                               \
    Name::Name(FederateHandle const& producer)                                                                         \
        : hasProducingFederate(true), hasSentRegions(false), producingFederate(producer) {}                            \
    Name::Name(RegionHandleSet const& regions)                                                                         \
        : hasProducingFederate(false), hasSentRegions(true), sentRegions(regions) {}                                   \
    Name::Name(FederateHandle const& producer, RegionHandleSet const& regions)                                         \
        : hasProducingFederate(true), hasSentRegions(true), producingFederate(producer), sentRegions(regions) {}
DEFINE_INFO(SupplementalReflectInfo)
DEFINE_INFO(SupplementalReceiveInfo)

SupplementalRemoveInfo::SupplementalRemoveInfo() : hasProducingFederate(false) {}
SupplementalRemoveInfo::SupplementalRemoveInfo(FederateHandle const& producer)
    : hasProducingFederate(true), producingFederate(producer) {}

#else

FederateRestoreStatus::FederateRestoreStatus() : status(NO_RESTORE_IN_PROGRESS) {}

FederationExecutionInformation::FederationExecutionInformation() = default;

FederationExecutionMemberInformation::FederationExecutionMemberInformation() = default;
FederationExecutionMemberInformation::FederationExecutionMemberInformation(std::wstring const& name,
                                                                           std::wstring const& type)
    : federateName(name), federateType(type) {}

ConfigurationResult::ConfigurationResult() : ConfigurationResult(false, false, SETTINGS_IGNORED) {}
ConfigurationResult::ConfigurationResult(bool usedConfiguration, bool usedAddress,
                                         AdditionalSettingsResultCode settings, std::wstring const& remark)
    : configurationUsed(usedConfiguration), addressUsed(usedAddress), additionalSettingsResult(settings),
      message(remark) {}

RtiConfiguration RtiConfiguration::createConfiguration() { return {}; }

RtiConfiguration& RtiConfiguration::withConfigurationName(std::wstring const& name) {
    name_ = name;
    return *this;
}

RtiConfiguration& RtiConfiguration::withRtiAddress(std::wstring const& address) {
    address_ = address;
    return *this;
}

RtiConfiguration& RtiConfiguration::withAdditionalSettings(std::wstring const& settings) {
    settings_ = settings;
    return *this;
}

std::wstring const& RtiConfiguration::configurationName() const { return name_; }
std::wstring const& RtiConfiguration::rtiAddress() const { return address_; }
std::wstring const& RtiConfiguration::additionalSettings() const { return settings_; }

#endif

} // namespace WSHLA_NAMESPACE
