// Written by clients/generate. Do not edit.
// The collections and records that services and callbacks use.
#pragma once

#include <RTI/Enums.h>
#include <RTI/Handle.h>
#include <RTI/SpecificConfig.h>

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace rti1516_2025 {

using AttributeHandleSet = std::set<AttributeHandle>;
using DimensionHandleSet = std::set<DimensionHandle>;
using FederateHandleSet = std::set<FederateHandle>;
using InteractionClassHandleSet = std::set<InteractionClassHandle>;
using ParameterHandleSet = std::set<ParameterHandle>;
using RegionHandleSet = std::set<RegionHandle>;

using AttributeHandleValueMap = std::map<AttributeHandle, VariableLengthData>;
using ParameterHandleValueMap = std::map<ParameterHandle, VariableLengthData>;

using AttributeHandleSetRegionHandleSetPair = std::pair<AttributeHandleSet, RegionHandleSet>;
using AttributeHandleSetRegionHandleSetPairVector = std::vector<AttributeHandleSetRegionHandleSetPair>;

using FederateHandleSaveStatusPair = std::pair<FederateHandle, SaveStatus>;
using FederateHandleSaveStatusPairVector = std::vector<FederateHandleSaveStatusPair>;

class RTI_EXPORT FederateRestoreStatus {
public:
    FederateRestoreStatus();
    FederateRestoreStatus(FederateHandle const& before, FederateHandle const& after, RestoreStatus progress);

    FederateHandle preRestoreHandle;
    FederateHandle postRestoreHandle;
    RestoreStatus status;
};
using FederateRestoreStatusVector = std::vector<FederateRestoreStatus>;

class RTI_EXPORT FederationExecutionInformation {
public:
    FederationExecutionInformation();
    FederationExecutionInformation(std::wstring const& name, std::wstring const& timeImplementation);

    std::wstring federationExecutionName;
    std::wstring logicalTimeImplementationName;
};
using FederationExecutionInformationVector = std::vector<FederationExecutionInformation>;

class RTI_EXPORT FederationExecutionMemberInformation {
public:
    FederationExecutionMemberInformation();
    FederationExecutionMemberInformation(std::wstring const& name, std::wstring const& type);

    std::wstring federateName;
    std::wstring federateType;
};
using FederationExecutionMemberInformationVector = std::vector<FederationExecutionMemberInformation>;

/// Says which parts of an RtiConfiguration `connect` used.
class RTI_EXPORT ConfigurationResult {
public:
    ConfigurationResult();
    ConfigurationResult(bool usedConfiguration, bool usedAddress, AdditionalSettingsResultCode settings,
                        std::wstring const& remark = L"");

    bool configurationUsed;
    bool addressUsed;
    AdditionalSettingsResultCode additionalSettingsResult;
    std::wstring message;
};

} // namespace rti1516_2025
