// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/VariableLengthData.h>

#include <ostream>
#include <string>

namespace rti1516e {

class LogicalTime;

/// A distance in logical time, such as a lookahead.
class RTI_EXPORT LogicalTimeInterval {
public:
    virtual ~LogicalTimeInterval() noexcept = 0;

    virtual void setZero() = 0;
    virtual bool isZero() const = 0;
    virtual void setEpsilon() = 0;
    virtual bool isEpsilon() const = 0;
    virtual LogicalTimeInterval& operator=(LogicalTimeInterval const& other) = 0;
    virtual LogicalTimeInterval& operator+=(LogicalTimeInterval const& interval) = 0;
    virtual LogicalTimeInterval& operator-=(LogicalTimeInterval const& interval) = 0;
    virtual bool operator>(LogicalTimeInterval const& other) const = 0;
    virtual bool operator<(LogicalTimeInterval const& other) const = 0;
    virtual bool operator==(LogicalTimeInterval const& other) const = 0;
    virtual bool operator>=(LogicalTimeInterval const& other) const = 0;
    virtual bool operator<=(LogicalTimeInterval const& other) const = 0;
    virtual void setToDifference(LogicalTime const& minuend, LogicalTime const& subtrahend) = 0;
    virtual VariableLengthData encode() const = 0;
    /// Returns the number of bytes written. Throws CouldNotEncode if they do not fit.
    virtual size_t encode(void* buffer, size_t size) const = 0;
    virtual size_t encodedLength() const = 0;
    virtual void decode(VariableLengthData const& encoded) = 0;
    virtual void decode(void* buffer, size_t size) = 0;
    virtual std::wstring toString() const = 0;
    /// The name of the time type, as given when the federation was created.
    virtual std::wstring implementationName() const = 0;
};

RTI_EXPORT std::wostream& operator<<(std::wostream& stream, LogicalTimeInterval const& value);

} // namespace rti1516e
