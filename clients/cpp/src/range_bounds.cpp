#include <RTI/RangeBounds.h>

namespace WSHLA_NAMESPACE {

RangeBounds::RangeBounds() : RangeBounds(0, 0) {}
RangeBounds::RangeBounds(unsigned long lower, unsigned long upper) : lower_(lower), upper_(upper) {}
RangeBounds::RangeBounds(RangeBounds const&) = default;
RangeBounds& RangeBounds::operator=(RangeBounds const&) = default;
RangeBounds::~RangeBounds() noexcept = default;
unsigned long RangeBounds::getLowerBound() const { return lower_; }
unsigned long RangeBounds::getUpperBound() const { return upper_; }
void RangeBounds::setLowerBound(unsigned long lower) { lower_ = lower; }
void RangeBounds::setUpperBound(unsigned long upper) { upper_ = upper; }

} // namespace WSHLA_NAMESPACE
