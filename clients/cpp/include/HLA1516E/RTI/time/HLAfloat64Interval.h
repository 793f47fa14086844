// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/LogicalTimeInterval.h>
#include <RTI/SpecificConfig.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516e {

class HLAfloat64IntervalImpl;

/// The standard interval that is one double. A sum stops at the largest finite double, and a difference below zero
/// throws IllegalTimeArithmetic.
class RTI_EXPORT HLAfloat64Interval : public LogicalTimeInterval {
public:
    /// The same as after setZero().
    HLAfloat64Interval();
    HLAfloat64Interval(double value);
    HLAfloat64Interval(LogicalTimeInterval const& other);
    HLAfloat64Interval(HLAfloat64Interval const& other);
    ~HLAfloat64Interval() noexcept override;

    void setZero() override;
    bool isZero() const override;
    void setEpsilon() override;
    bool isEpsilon() const override;
    LogicalTimeInterval& operator=(LogicalTimeInterval const& other) override;
    LogicalTimeInterval& operator+=(LogicalTimeInterval const& interval) override;
    LogicalTimeInterval& operator-=(LogicalTimeInterval const& interval) override;
    bool operator>(LogicalTimeInterval const& other) const override;
    bool operator<(LogicalTimeInterval const& other) const override;
    bool operator==(LogicalTimeInterval const& other) const override;
    bool operator>=(LogicalTimeInterval const& other) const override;
    bool operator<=(LogicalTimeInterval const& other) const override;
    void setToDifference(LogicalTime const& minuend, LogicalTime const& subtrahend) override;
    VariableLengthData encode() const override;
    size_t encode(void* buffer, size_t size) const override;
    size_t encodedLength() const override;
    void decode(VariableLengthData const& encoded) override;
    void decode(void* buffer, size_t size) override;
    std::wstring toString() const override;
    std::wstring implementationName() const override;

    virtual double getInterval() const;
    virtual void setInterval(double value);
    virtual HLAfloat64Interval& operator=(HLAfloat64Interval const& other);
    operator double() const;

private:
    HLAfloat64IntervalImpl* _impl;
};

} // namespace rti1516e
