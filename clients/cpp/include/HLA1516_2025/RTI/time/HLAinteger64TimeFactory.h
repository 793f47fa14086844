// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/time/HLAinteger64Time.h>
#include <RTI/time/LogicalTimeFactory.h>

namespace rti1516_2025 {

const std::wstring HLAinteger64TimeName(L"HLAinteger64Time");

/// Makes HLAinteger64Time and HLAinteger64Interval.
class RTI_EXPORT HLAinteger64TimeFactory : public LogicalTimeFactory {
public:
    HLAinteger64TimeFactory();
    ~HLAinteger64TimeFactory() noexcept override;

    std::unique_ptr<LogicalTime> makeInitial() override;
    std::unique_ptr<LogicalTime> makeFinal() override;
    std::unique_ptr<LogicalTimeInterval> makeZero() override;
    std::unique_ptr<LogicalTimeInterval> makeEpsilon() override;
    std::unique_ptr<LogicalTime> decodeLogicalTime(VariableLengthData const& encoded) override;
    std::unique_ptr<LogicalTime> decodeLogicalTime(void const* buffer, size_t size) override;
    std::unique_ptr<LogicalTimeInterval> decodeLogicalTimeInterval(VariableLengthData const& encoded) override;
    std::unique_ptr<LogicalTimeInterval> decodeLogicalTimeInterval(void const* buffer, size_t size) override;
    std::wstring getName() const override;

    virtual std::unique_ptr<HLAinteger64Time> makeLogicalTime(Integer64 value);
    virtual std::unique_ptr<HLAinteger64Interval> makeLogicalTimeInterval(Integer64 value);
};

} // namespace rti1516_2025
