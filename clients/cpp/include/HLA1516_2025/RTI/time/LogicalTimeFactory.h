// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>

#include <memory>
#include <string>

namespace rti1516_2025 {

class LogicalTime;
class LogicalTimeInterval;
class VariableLengthData;

/// Makes the times and intervals of one time type.
class RTI_EXPORT LogicalTimeFactory {
public:
    virtual ~LogicalTimeFactory() noexcept = 0;

    virtual std::unique_ptr<LogicalTime> makeInitial() = 0;
    virtual std::unique_ptr<LogicalTime> makeFinal() = 0;
    virtual std::unique_ptr<LogicalTimeInterval> makeZero() = 0;
    virtual std::unique_ptr<LogicalTimeInterval> makeEpsilon() = 0;
    virtual std::unique_ptr<LogicalTime> decodeLogicalTime(VariableLengthData const& encoded) = 0;
    virtual std::unique_ptr<LogicalTime> decodeLogicalTime(void const* buffer, size_t size) = 0;
    virtual std::unique_ptr<LogicalTimeInterval> decodeLogicalTimeInterval(VariableLengthData const& encoded) = 0;
    virtual std::unique_ptr<LogicalTimeInterval> decodeLogicalTimeInterval(void const* buffer, size_t size) = 0;
    virtual std::wstring getName() const = 0;
};

} // namespace rti1516_2025
