#include "delivery.h"

#include "status.h"
#include "times.h"

#include <cstdio>
#include <sstream>
#include <utility>

namespace WSHLA_NAMESPACE {

namespace {

/// Points into the Evocation of this thread. The thread of immediate callbacks has none.
thread_local std::exception_ptr* kept_exception = nullptr;

/// Writes one line of printable ASCII, whatever the message holds and whatever the locale is.
template <class Text> void report(wshla_callback const& callback, Text const& message) {
    std::ostringstream line;
    line << "wshla: the federate's " << wshla_callback_name(callback.kind) << " threw an exception: ";
    for (auto const character : message) {
        if (character >= ' ' && character <= '~') {
            line << static_cast<char>(character);
        } else {
            line << "\\x{" << std::hex << +static_cast<std::make_unsigned_t<decltype(character)>>(character) << '}';
        }
    }
    line << '\n';
    // std::cerr and stdio write nothing once the program has used std::wcerr.
    dprintf(2, "%s", line.str().c_str());
}

} // namespace

void Delivery::attach(wshla_ambassador* rti, FederateAmbassador& federate, CallbackModel model) {
    check(wshla_set_handler(rti, model, handle, this));
    rti_ = rti;
    federate_ = &federate;
}

Delivery::Evocation::Evocation() : outer_(std::exchange(kept_exception, &exception_)) {}

Delivery::Evocation::~Evocation() { kept_exception = outer_; }

void Delivery::Evocation::finish(wshla_status status) const {
    if (exception_) std::rethrow_exception(exception_);
    check(status);
}

// No exception may pass through the C library. Federates throw FederateInternalError and expect to go on, as they do
// with other RTIs, so the standard's exceptions are only reported.
void Delivery::handle(wshla_callback const* callback, void* context) noexcept {
    auto& delivery = *static_cast<Delivery*>(context);
    // The federate may destroy its ambassador, and so the delivery, before it throws.
    auto const keep_or_report = [callback, rti = delivery.rti_](std::string const& message) {
        if (kept_exception == nullptr) return report(*callback, message);
        *kept_exception = std::current_exception();
        wshla_stop_evoking(rti);
    };
    try {
        delivery.deliver(*callback);
    } catch (Exception const& exception) {
        report(*callback, exception.what());
    } catch (std::exception const& exception) {
        keep_or_report(exception.what());
    } catch (...) {
        keep_or_report("its type is unknown");
    }
}

LogicalTime const& Delivery::time(wshla_time value, size_t place) {
    // Both kinds of time start at zero.
    if (value.kind == WSHLA_NO_TIME) value = {joined_time_kind(rti_), 0, 0};
    Time& time = times_.at(place);
    if (time.kind != value.kind) {
        time.value.reset(make_time_factory(value.kind)->makeInitial().release());
        time.kind = value.kind;
    }
    assign(*time.value, value);
    return *time.value;
}

} // namespace WSHLA_NAMESPACE
