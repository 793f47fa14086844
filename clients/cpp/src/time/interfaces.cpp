#include "interfaces.h"

namespace WSHLA_NAMESPACE {

#if WSHLA_EDITION == 2010
LogicalTime::~LogicalTime() noexcept = default;
LogicalTimeInterval::~LogicalTimeInterval() noexcept = default;
#endif
LogicalTimeFactory::~LogicalTimeFactory() noexcept = default;

std::wostream& operator<<(std::wostream& stream, LogicalTime const& value) { return stream << value.toString(); }

std::wostream& operator<<(std::wostream& stream, LogicalTimeInterval const& value) {
    return stream << value.toString();
}

} // namespace WSHLA_NAMESPACE
