// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/time/HLAinteger64Interval.h>
#include <RTI/time/LogicalTime.h>

namespace rti1516_2025 {

class HLAinteger64TimeImpl;

/// The standard time that is one Integer64. A sum stops at the largest finite Integer64, and a difference below zero
/// throws IllegalTimeArithmetic.
class RTI_EXPORT HLAinteger64Time : public LogicalTime {
public:
    /// The same as after setInitial().
    HLAinteger64Time();
    HLAinteger64Time(Integer64 value);
    HLAinteger64Time(LogicalTime const& other);
    HLAinteger64Time(HLAinteger64Time const& other);
    ~HLAinteger64Time() noexcept override;

    void setInitial() override;
    bool isInitial() const override;
    void setFinal() override;
    bool isFinal() const override;
    HLAinteger64Time& operator=(LogicalTime const& other) override;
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

    virtual Integer64 getTime() const;
    virtual void setTime(Integer64 value);
    virtual HLAinteger64Time& operator=(HLAinteger64Time const& other);
    operator Integer64() const;

private:
    HLAinteger64TimeImpl* _impl;
};

} // namespace rti1516_2025
