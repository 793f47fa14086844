// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>

#include <memory>
#include <string>

namespace rti1516e {

class LogicalTime;
class LogicalTimeInterval;
class VariableLengthData;

/// Makes the times and intervals of one time type.
class RTI_EXPORT LogicalTimeFactory {
public:
    virtual ~LogicalTimeFactory() noexcept = 0;

    virtual RTI_UNIQUE_PTR<LogicalTime> makeInitial() = 0;
    virtual RTI_UNIQUE_PTR<LogicalTime> makeFinal() = 0;
    virtual RTI_UNIQUE_PTR<LogicalTimeInterval> makeZero() = 0;
    virtual RTI_UNIQUE_PTR<LogicalTimeInterval> makeEpsilon() = 0;
    virtual RTI_UNIQUE_PTR<LogicalTime> decodeLogicalTime(VariableLengthData const& encoded) = 0;
    virtual RTI_UNIQUE_PTR<LogicalTime> decodeLogicalTime(void* buffer, size_t size) = 0;
    virtual RTI_UNIQUE_PTR<LogicalTimeInterval> decodeLogicalTimeInterval(VariableLengthData const& encoded) = 0;
    virtual RTI_UNIQUE_PTR<LogicalTimeInterval> decodeLogicalTimeInterval(void* buffer, size_t size) = 0;
    virtual std::wstring getName() const = 0;
};

/// Finds the factory of HLAfloat64Time or HLAinteger64Time. An empty name means HLAfloat64Time, and any other name
/// gives a null pointer.
class RTI_EXPORT HLAlogicalTimeFactoryFactory {
public:
    static RTI_UNIQUE_PTR<LogicalTimeFactory> makeLogicalTimeFactory(std::wstring const& name);
};

/// The one function of the fedtime library, which a federation may replace. wshla's own library calls
/// HLAlogicalTimeFactoryFactory.
class RTI_EXPORT_FEDTIME LogicalTimeFactoryFactory {
public:
    static RTI_UNIQUE_PTR<LogicalTimeFactory> makeLogicalTimeFactory(std::wstring const& name);
};

} // namespace rti1516e
