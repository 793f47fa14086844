// Converts a vendor's logical times and intervals. It calls only virtual methods, so the vendor's library need not have
// the standard's time classes.
#pragma once

#include "time/interfaces.h"

#include <RTI/RTIambassador.h>
#include <wshla.h>

#include <memory>

namespace rti1516e {

/// These take values of the joined federation's classes.
wshla_time to_c(LogicalTime const& time);
wshla_time to_c(LogicalTimeInterval const& interval);

/// One time and one interval of the joined federation, for the arguments and results of calls.
class Times {
public:
    /// Call this after a join. If the time cannot be converted, the other methods say so.
    wshla_time_kind start(RTIambassador& rti);

    LogicalTime& time();
    LogicalTimeInterval& interval();
    LogicalTime const& time(wshla_time const& value);
    LogicalTimeInterval const& interval(wshla_time const& value);

private:
    void make_values(RTIambassador& rti);

    std::unique_ptr<LogicalTime> time_;
    std::unique_ptr<LogicalTimeInterval> interval_;
    /// Why the time cannot be converted, if it cannot.
    std::wstring fault_;
};

} // namespace rti1516e
