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

namespace $namespace {

using AttributeHandleSet = std::set<AttributeHandle>;
using DimensionHandleSet = std::set<DimensionHandle>;
using FederateHandleSet = std::set<FederateHandle>;
@2025 using InteractionClassHandleSet = std::set<InteractionClassHandle>;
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
@2025     FederateRestoreStatus();
    FederateRestoreStatus(FederateHandle const& before, FederateHandle const& after, RestoreStatus progress);

    FederateHandle preRestoreHandle;
    FederateHandle postRestoreHandle;
    RestoreStatus status;
};
using FederateRestoreStatusVector = std::vector<FederateRestoreStatus>;

class RTI_EXPORT FederationExecutionInformation {
public:
@2025     FederationExecutionInformation();
    FederationExecutionInformation(std::wstring const& name, std::wstring const& timeImplementation);

    std::wstring federationExecutionName;
    std::wstring logicalTimeImplementationName;
};
using FederationExecutionInformationVector = std::vector<FederationExecutionInformation>;

@2025 class RTI_EXPORT FederationExecutionMemberInformation {
@2025 public:
@2025     FederationExecutionMemberInformation();
@2025     FederationExecutionMemberInformation(std::wstring const& name, std::wstring const& type);
@2025
@2025     std::wstring federateName;
@2025     std::wstring federateType;
@2025 };
@2025 using FederationExecutionMemberInformationVector = std::vector<FederationExecutionMemberInformation>;
@2025
@2025 /// Says which parts of an RtiConfiguration `connect` used.
@2025 class RTI_EXPORT ConfigurationResult {
@2025 public:
@2025     ConfigurationResult();
@2025     ConfigurationResult(bool usedConfiguration, bool usedAddress, AdditionalSettingsResultCode settings,
@2025                         std::wstring const& remark = L"");
@2025
@2025     bool configurationUsed;
@2025     bool addressUsed;
@2025     AdditionalSettingsResultCode additionalSettingsResult;
@2025     std::wstring message;
@2025 };
@2010 // Who sent a message, and to which regions, if the FOM's switches ask for them.
@2010 #define WSHLA_DECLARE_INFO(Name) \
@2010     class RTI_EXPORT Name { \
@2010     public: \
@2010         Name(); \
@2010         Name(FederateHandle const& producer); \
@2010         Name(RegionHandleSet const& regions); \
@2010         Name(FederateHandle const& producer, RegionHandleSet const& regions); \
@2010         bool hasProducingFederate; \
@2010         bool hasSentRegions; \
@2010         FederateHandle producingFederate; \
@2010         RegionHandleSet sentRegions; \
@2010     };
@2010 WSHLA_DECLARE_INFO(SupplementalReflectInfo)
@2010 WSHLA_DECLARE_INFO(SupplementalReceiveInfo)
@2010 #undef WSHLA_DECLARE_INFO
@2010
@2010 class RTI_EXPORT SupplementalRemoveInfo {
@2010 public:
@2010     SupplementalRemoveInfo();
@2010     SupplementalRemoveInfo(FederateHandle const& producer);
@2010
@2010     bool hasProducingFederate;
@2010     FederateHandle producingFederate;
@2010 };

} // namespace $namespace
