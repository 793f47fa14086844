// Converts from C++ to C: in the library the arguments of services, and in the adapter their results and the arguments
// of callbacks. Each has its own "handles.h" and "times.h".
#pragma once

#include "handles.h"
#include "text.h"
#include "times.h"

#include <RTI/RangeBounds.h>
#include <RTI/Typedefs.h>
#include <wshla.h>

#include <array>
#include <cstddef>
#include <cstring>
#include <limits>
#include <memory_resource>
#include <type_traits>

namespace WSHLA_NAMESPACE {

/// Holds the arrays and texts of one call. Values and tags are not copied, and a small call allocates nothing.
class Arguments {
public:
    template <class Handle> auto operator()(Handle const& handle) -> decltype(HandleAccess<Handle>::number(handle)) {
        return HandleAccess<Handle>::number(handle);
    }

    /// The C library refuses a number that is none of the enumeration's.
    template <class Enum> std::enable_if_t<std::is_enum_v<Enum>, std::int32_t> operator()(Enum value) { return value; }

    wshla_order_type operator()(OrderType order) { return order - RECEIVE; }

#if WSHLA_EDITION == 2010
    wshla_handle operator()(TransportationType type) { return WSHLA_RELIABLE - RELIABLE + type; }
#endif

    wshla_bytes operator()(VariableLengthData const& bytes) { return {bytes.data(), bytes.size()}; }
    wshla_time operator()(LogicalTime const& time) { return to_c(time); }
    wshla_time operator()(LogicalTimeInterval const& interval) { return to_c(interval); }

    char const* operator()(std::wstring const& text) {
        std::string const utf8 = to_utf8(text);
        return static_cast<char const*>(std::memcpy(allocate<char>(utf8.size() + 1), utf8.c_str(), utf8.size() + 1));
    }

    wshla_range_bounds operator()(RangeBounds const& bounds) {
        auto const greatest = std::max(bounds.getLowerBound(), bounds.getUpperBound());
        if (greatest > std::numeric_limits<std::uint32_t>::max()) {
            throw InvalidRangeBound(L"the bound " + std::to_wstring(greatest) + L" does not fit in 32 bits");
        }
        return {static_cast<std::uint32_t>(bounds.getLowerBound()), static_cast<std::uint32_t>(bounds.getUpperBound())};
    }

    template <class Handle> wshla_value operator()(std::pair<Handle const, VariableLengthData> const& value) {
        return {(*this)(value.first), value.second.data(), value.second.size()};
    }

    wshla_attribute_regions operator()(AttributeHandleSetRegionHandleSetPair const& pair) {
        return {list<wshla_handles>(pair.first), list<wshla_handles>(pair.second)};
    }

    wshla_federation_info operator()(FederationExecutionInformation const& info) {
        return {(*this)(info.federationExecutionName), (*this)(info.logicalTimeImplementationName)};
    }

    wshla_federate_save_status operator()(FederateHandleSaveStatusPair const& save) {
        return {(*this)(save.first), save.second};
    }

    wshla_federate_restore_status operator()(FederateRestoreStatus const& restore) {
        return {(*this)(restore.preRestoreHandle), (*this)(restore.postRestoreHandle), restore.status};
    }

    /// For an optional text, where the empty string means none.
    char const* unless_empty(std::wstring const& text) { return text.empty() ? nullptr : (*this)(text); }

    template <class List, class Collection> List list(Collection const& collection) {
        auto* const items = allocate<std::decay_t<decltype(*List::items)>>(collection.size());
        size_t count = 0;
        for (auto const& item : collection) items[count++] = (*this)(item);
        return {items, count};
    }

    /// A copy that lasts as long as the call.
    template <class Value> Value const* pointer(Value const& value) { return &(*allocate<Value>(1) = value); }

private:
    template <class Item> Item* allocate(size_t count) {
        return static_cast<Item*>(memory_.allocate(count * sizeof(Item), alignof(Item)));
    }

    std::array<std::byte, 1024> buffer_;
    std::pmr::monotonic_buffer_resource memory_{buffer_.data(), buffer_.size(), std::pmr::new_delete_resource()};
};

} // namespace WSHLA_NAMESPACE
