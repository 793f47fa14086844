// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>

namespace rti1516_2025 {

/// A region's extent in one dimension. It includes the lower bound and excludes the upper.
class RTI_EXPORT RangeBounds {
public:
    RangeBounds();
    RangeBounds(unsigned long lower, unsigned long upper);
    RangeBounds(RangeBounds const& other);
    RangeBounds& operator=(RangeBounds const& other);
    ~RangeBounds() noexcept;

    unsigned long getLowerBound() const;
    unsigned long getUpperBound() const;
    void setLowerBound(unsigned long lower);
    void setUpperBound(unsigned long upper);

private:
    unsigned long lower_;
    unsigned long upper_;
};

} // namespace rti1516_2025
