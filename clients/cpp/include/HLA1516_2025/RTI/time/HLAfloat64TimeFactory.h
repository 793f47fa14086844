// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/time/HLAfloat64Time.h>
#include <RTI/time/LogicalTimeFactory.h>

namespace rti1516_2025 {

const std::wstring HLAfloat64TimeName(L"HLAfloat64Time");

/// Makes HLAfloat64Time and HLAfloat64Interval.
class RTI_EXPORT HLAfloat64TimeFactory : public LogicalTimeFactory {
public:
    HLAfloat64TimeFactory();
    ~HLAfloat64TimeFactory() noexcept override;

    std::unique_ptr<LogicalTime> makeInitial() override;
    std::unique_ptr<LogicalTime> makeFinal() override;
    std::unique_ptr<LogicalTimeInterval> makeZero() override;
    std::unique_ptr<LogicalTimeInterval> makeEpsilon() override;
    std::unique_ptr<LogicalTime> decodeLogicalTime(VariableLengthData const& encoded) override;
    std::unique_ptr<LogicalTime> decodeLogicalTime(void const* buffer, size_t size) override;
    std::unique_ptr<LogicalTimeInterval> decodeLogicalTimeInterval(VariableLengthData const& encoded) override;
    std::unique_ptr<LogicalTimeInterval> decodeLogicalTimeInterval(void const* buffer, size_t size) override;
    std::wstring getName() const override;

    virtual std::unique_ptr<HLAfloat64Time> makeLogicalTime(double value);
    virtual std::unique_ptr<HLAfloat64Interval> makeLogicalTimeInterval(double value);
};

} // namespace rti1516_2025
