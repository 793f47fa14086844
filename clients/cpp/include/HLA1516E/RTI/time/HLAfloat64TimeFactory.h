// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/LogicalTimeFactory.h>
#include <RTI/SpecificConfig.h>
#include <RTI/time/HLAfloat64Time.h>

namespace rti1516e {

const std::wstring HLAfloat64TimeName(L"HLAfloat64Time");

/// Makes HLAfloat64Time and HLAfloat64Interval.
class RTI_EXPORT HLAfloat64TimeFactory : public LogicalTimeFactory {
public:
    HLAfloat64TimeFactory();
    ~HLAfloat64TimeFactory() noexcept override;

    RTI_UNIQUE_PTR<LogicalTime> makeInitial() override;
    RTI_UNIQUE_PTR<LogicalTime> makeFinal() override;
    RTI_UNIQUE_PTR<LogicalTimeInterval> makeZero() override;
    RTI_UNIQUE_PTR<LogicalTimeInterval> makeEpsilon() override;
    RTI_UNIQUE_PTR<LogicalTime> decodeLogicalTime(VariableLengthData const& encoded) override;
    RTI_UNIQUE_PTR<LogicalTime> decodeLogicalTime(void* buffer, size_t size) override;
    RTI_UNIQUE_PTR<LogicalTimeInterval> decodeLogicalTimeInterval(VariableLengthData const& encoded) override;
    RTI_UNIQUE_PTR<LogicalTimeInterval> decodeLogicalTimeInterval(void* buffer, size_t size) override;
    std::wstring getName() const override;

    virtual RTI_UNIQUE_PTR<HLAfloat64Time> makeLogicalTime(double value);
    virtual RTI_UNIQUE_PTR<HLAfloat64Interval> makeLogicalTimeInterval(double value);
};

} // namespace rti1516e
