// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/VariableLengthData.h>

#include <ostream>
#include <string>

namespace rti1516_2025 {

class LogicalTimeInterval;

/// A point in logical time.
class RTI_EXPORT LogicalTime {
public:
    virtual ~LogicalTime() noexcept = default;

    virtual void setInitial() = 0;
    virtual bool isInitial() const = 0;
    virtual void setFinal() = 0;
    virtual bool isFinal() const = 0;
    virtual LogicalTime& operator=(LogicalTime const& other) = 0;
    virtual LogicalTime& operator+=(LogicalTimeInterval const& interval) = 0;
    virtual LogicalTime& operator-=(LogicalTimeInterval const& interval) = 0;
    virtual bool operator>(LogicalTime const& other) const = 0;
    virtual bool operator<(LogicalTime const& other) const = 0;
    virtual bool operator==(LogicalTime const& other) const = 0;
    virtual bool operator>=(LogicalTime const& other) const = 0;
    virtual bool operator<=(LogicalTime const& other) const = 0;
    virtual VariableLengthData encode() const = 0;
    /// Returns the number of bytes written. Throws CouldNotEncode if they do not fit.
    virtual size_t encode(void* buffer, size_t size) const = 0;
    virtual size_t encodedLength() const = 0;
    virtual void decode(VariableLengthData const& encoded) = 0;
    virtual void decode(void const* buffer, size_t size) = 0;
    virtual std::wstring toString() const = 0;
    /// The name of the time type, as given when the federation was created.
    virtual std::wstring implementationName() const = 0;
};

RTI_EXPORT std::wostream& operator<<(std::wostream& stream, LogicalTime const& value);

} // namespace rti1516_2025
