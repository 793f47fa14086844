// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/time/HLAfloat64Interval.h>
#include <RTI/time/LogicalTime.h>

namespace rti1516_2025 {

class HLAfloat64TimeImpl;

/// The standard time that is one double. A sum stops at the largest finite double, and a difference below zero throws
/// IllegalTimeArithmetic.
class RTI_EXPORT HLAfloat64Time : public LogicalTime {
public:
    /// The same as after setInitial().
    HLAfloat64Time();
    HLAfloat64Time(double const& value);
    HLAfloat64Time(LogicalTime const& other);
    HLAfloat64Time(HLAfloat64Time const& other);
    ~HLAfloat64Time() noexcept override;

    void setInitial() override;
    bool isInitial() const override;
    void setFinal() override;
    bool isFinal() const override;
    HLAfloat64Time& operator=(LogicalTime const& other) override;
    LogicalTime& operator+=(LogicalTimeInterval const& interval) override;
    LogicalTime& operator-=(LogicalTimeInterval const& interval) override;
    bool operator>(LogicalTime const& other) const override;
    bool operator<(LogicalTime const& other) const override;
    bool operator==(LogicalTime const& other) const override;
    bool operator>=(LogicalTime const& other) const override;
    bool operator<=(LogicalTime const& other) const override;
    VariableLengthData encode() const override;
    size_t encode(void* buffer, size_t size) const override;
    size_t encodedLength() const override;
    void decode(VariableLengthData const& encoded) override;
    void decode(void const* buffer, size_t size) override;
    std::wstring toString() const override;
    std::wstring implementationName() const override;

    virtual double getTime() const;
    virtual void setTime(double value);
    virtual HLAfloat64Time& operator=(HLAfloat64Time const& other);
    operator double() const;

private:
    HLAfloat64TimeImpl* _impl;
};

} // namespace rti1516_2025
