// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/LogicalTimeFactory.h>
#include <RTI/SpecificConfig.h>
#include <RTI/time/HLAinteger64Time.h>

namespace rti1516e {

const std::wstring HLAinteger64TimeName(L"HLAinteger64Time");

/// Makes HLAinteger64Time and HLAinteger64Interval.
class RTI_EXPORT HLAinteger64TimeFactory : public LogicalTimeFactory {
public:
    HLAinteger64TimeFactory();
    ~HLAinteger64TimeFactory() noexcept override;

    RTI_UNIQUE_PTR<LogicalTime> makeInitial() override;
    RTI_UNIQUE_PTR<LogicalTime> makeFinal() override;
    RTI_UNIQUE_PTR<LogicalTimeInterval> makeZero() override;
    RTI_UNIQUE_PTR<LogicalTimeInterval> makeEpsilon() override;
    RTI_UNIQUE_PTR<LogicalTime> decodeLogicalTime(VariableLengthData const& encoded) override;
    RTI_UNIQUE_PTR<LogicalTime> decodeLogicalTime(void* buffer, size_t size) override;
    RTI_UNIQUE_PTR<LogicalTimeInterval> decodeLogicalTimeInterval(VariableLengthData const& encoded) override;
    RTI_UNIQUE_PTR<LogicalTimeInterval> decodeLogicalTimeInterval(void* buffer, size_t size) override;
    std::wstring getName() const override;

    virtual RTI_UNIQUE_PTR<HLAinteger64Time> makeLogicalTime(Integer64 value);
    virtual RTI_UNIQUE_PTR<HLAinteger64Interval> makeLogicalTimeInterval(Integer64 value);
};

} // namespace rti1516e
