// The process's one ambassador in the vendor's library, behind the functions of `wshla_vendor`.
#include "calls.h"
#include "conversions/results.h"
#include "federate.h"

#include <RTI/RTIambassadorFactory.h>

#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <optional>

namespace rti1516e {

namespace {

/// How long one evoke goes on taking callbacks, before the adapter looks for calls again.
constexpr double evoke_seconds = 0.0005;

struct Vendor {
    Federate federate;
    std::unique_ptr<RTIambassador> rti;
    Times times;
    /// Holds all that the last outcome points to.
    std::optional<Arguments> out;
};

Vendor* vendor = nullptr;

/// The class of the exception that is being handled, without its namespace. Catching each class by its type would need
/// the vendor's library to have them all.
std::wstring exception_name() {
    char const* const mangled = abi::__cxa_current_exception_type()->name();
    std::unique_ptr<char, void (*)(void*)> const full(abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr),
                                                      std::free);
    std::string_view name = full ? full.get() : mangled;
    name.remove_prefix(name.find_last_of(':') + 1);
    return {name.begin(), name.end()};
}

template <class Work> wshla_outcome outcome_of(Work const& work) noexcept {
    auto const failure = [](std::wstring const& message) -> wshla_outcome {
        Arguments& out = vendor->out.emplace();
        return {out(exception_name()), out(message), nullptr};
    };
    try {
        return {nullptr, nullptr, work(vendor->out.emplace())};
    } catch (Exception const& exception) {
        return failure(exception.what());
    } catch (std::exception const& exception) {
        std::string_view const message = exception.what();
        return failure({message.begin(), message.end()});
    } catch (...) {
        return failure(L"it has no message");
    }
}

void const* connect(wshla_connect_call const& in, Arguments& out) {
    try {
        if (!vendor->rti) vendor->rti.reset(RTIambassadorFactory().createRTIambassador().release());
    } catch (Exception const& exception) {
        throw ConnectionFailed(L"the upstream RTI gives no ambassador: " + exception.what());
    }
    vendor->rti->connect(vendor->federate, HLA_EVOKED, to_wide(in.configuration ? in.configuration->address : ""));
    return out.pointer<wshla_configuration_result>({true, true, WSHLA_SETTINGS_RESULT_APPLIED, ""});
}

RTIambassador& connected() {
    if (!vendor->rti) throw NotConnected(L"call connect first");
    return *vendor->rti;
}

/// Drops the handle of what a call has deleted.
void forget_deleted(wshla_call const& call) {
    if (call.service == WSHLA_CALL_DELETE_OBJECT_INSTANCE) {
        HandleAccess<ObjectInstanceHandle>::issued.erase(call.as.delete_object_instance.object);
    } else if (call.service == WSHLA_CALL_LOCAL_DELETE_OBJECT_INSTANCE) {
        HandleAccess<ObjectInstanceHandle>::issued.erase(call.as.local_delete_object_instance.object);
    } else if (call.service == WSHLA_CALL_DELETE_REGION) {
        HandleAccess<RegionHandle>::issued.erase(call.as.delete_region.region);
    }
}

void forget_regions(wshla_handles const* regions) {
    for (size_t index = 0; regions != nullptr && index < regions->count; ++index) {
        HandleAccess<RegionHandle>::issued.erase(regions->items[index]);
    }
}

wshla_outcome call(wshla_call const* call) {
    return outcome_of([call](Arguments& out) {
        if (call->service == WSHLA_CALL_CONNECT) return connect(call->as.connect, out);
        void const* const result = make_call(connected(), vendor->times, *call, out);
        forget_deleted(*call);
        return result;
    });
}

wshla_outcome attribute_dimensions(wshla_handle class_handle, wshla_handle attribute) {
    return outcome_of([=](Arguments& out) {
        return out.pointer(out.list<wshla_handles>(connected().getAvailableDimensionsForClassAttribute(
            from_c<ObjectClassHandle>(class_handle), from_c<AttributeHandle>(attribute))));
    });
}

wshla_outcome evoke(double seconds) {
    return outcome_of([seconds](Arguments&) {
        // evokeMultipleCallbacks would wait for all of that time, even after a callback.
        if (connected().evokeCallback(seconds)) connected().evokeMultipleCallbacks(0, evoke_seconds);
        return nullptr;
    });
}

} // namespace

wshla_joined joined(RTIambassador& rti, Times& times, FederateHandle const& own) {
    start_handles(rti, own);
    return {HandleAccess<FederateHandle>::number(own), times.start(rti)};
}

void deliver(wshla_callback const& callback) {
    wshla_adapter_deliver(&callback);
    if (callback.kind == WSHLA_REMOVE_OBJECT_INSTANCE) {
        HandleAccess<ObjectInstanceHandle>::issued.erase(callback.as.remove_object_instance.object);
    } else if (callback.kind == WSHLA_REFLECT_ATTRIBUTE_VALUES) {
        forget_regions(callback.as.reflect_attribute_values.regions);
    } else if (callback.kind == WSHLA_RECEIVE_INTERACTION) {
        forget_regions(callback.as.receive_interaction.regions);
    }
}

} // namespace rti1516e

/// The loader calls this, and exits with its result.
extern "C" __attribute__((visibility("default"))) int wshla_adapter_main() {
    using namespace rti1516e;
    Vendor only;
    vendor = &only;
    wshla_vendor const functions{call, attribute_dimensions, evoke, [] { vendor->rti.reset(); }};
    wshla_status const status = wshla_adapter_serve(&functions);
    vendor = nullptr;
    if (status != WSHLA_OK) dprintf(2, "%s\n", wshla_error_message());
    return status == WSHLA_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
