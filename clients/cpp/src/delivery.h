#pragma once

#include "received_values.h"
#include "time/interfaces.h"

#include <RTI/FederateAmbassador.h>
#include <wshla.h>

#include <array>
#include <exception>
#include <memory>

namespace WSHLA_NAMESPACE {

/// Delivers one ambassador's callbacks to its federate. The C library runs them one at a time, so they share the
/// objects that hold their arguments.
class Delivery {
public:
    /// Becomes the handler of an ambassador that is not connected. Otherwise it throws and changes nothing.
    void attach(wshla_ambassador* rti, FederateAmbassador& federate, CallbackModel model);

    /// While it lives, it keeps any exception of this thread's callbacks that is not one of the standard's.
    class Evocation {
    public:
        Evocation();
        Evocation(Evocation const&) = delete;
        Evocation& operator=(Evocation const&) = delete;
        ~Evocation();

        /// Takes the status of the C library's evoke function, and throws that exception or the kept one.
        void finish(wshla_status status) const;

    private:
        std::exception_ptr exception_;
        std::exception_ptr* outer_;
    };

private:
    static void handle(wshla_callback const* callback, void* delivery) noexcept;

    /// Calls the federate. Its definition is generated.
    void deliver(wshla_callback const& callback);

    VariableLengthData const& tag(wshla_bytes bytes) {
        tag_.setData(bytes.data, bytes.size);
        return tag_;
    }

    /// `place` is 1 for a callback's second time. An overload that needs a time which the callback lacks gets the
    /// initial time.
    LogicalTime const& time(wshla_time value, size_t place = 0);

    struct Time {
        wshla_time_kind kind = WSHLA_NO_TIME;
        std::unique_ptr<LogicalTime> value;
    };

    wshla_ambassador* rti_ = nullptr;
    FederateAmbassador* federate_ = nullptr;
    ReceivedValues<AttributeHandle> attributes_;
    ReceivedValues<ParameterHandle> parameters_;
    VariableLengthData tag_;
    std::array<Time, 2> times_;
};

} // namespace WSHLA_NAMESPACE
