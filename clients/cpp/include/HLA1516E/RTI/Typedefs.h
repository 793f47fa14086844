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

namespace rti1516e {

using AttributeHandleSet = std::set<AttributeHandle>;
using DimensionHandleSet = std::set<DimensionHandle>;
using FederateHandleSet = std::set<FederateHandle>;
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
    FederateRestoreStatus(FederateHandle const& before, FederateHandle const& after, RestoreStatus progress);

    FederateHandle preRestoreHandle;
    FederateHandle postRestoreHandle;
    RestoreStatus status;
};
using FederateRestoreStatusVector = std::vector<FederateRestoreStatus>;

class RTI_EXPORT FederationExecutionInformation {
public:
    FederationExecutionInformation(std::wstring const& name, std::wstring const& timeImplementation);

    std::wstring federationExecutionName;
    std::wstring logicalTimeImplementationName;
};
using FederationExecutionInformationVector = std::vector<FederationExecutionInformation>;

// Who sent a message, and to which regions, if the FOM's switches ask for them.
#define WSHLA_DECLARE_INFO(Name) \
    class RTI_EXPORT Name { \
    public: \
        Name(); \
        Name(FederateHandle const& producer); \
        Name(RegionHandleSet const& regions); \
        Name(FederateHandle const& producer, RegionHandleSet const& regions); \
        bool hasProducingFederate; \
        bool hasSentRegions; \
        FederateHandle producingFederate; \
        RegionHandleSet sentRegions; \
    };
WSHLA_DECLARE_INFO(SupplementalReflectInfo)
WSHLA_DECLARE_INFO(SupplementalReceiveInfo)
#undef WSHLA_DECLARE_INFO

class RTI_EXPORT SupplementalRemoveInfo {
public:
    SupplementalRemoveInfo();
    SupplementalRemoveInfo(FederateHandle const& producer);

    bool hasProducingFederate;
    FederateHandle producingFederate;
};

} // namespace rti1516e
