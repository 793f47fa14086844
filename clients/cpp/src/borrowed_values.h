#pragma once

#include "handles.h"

#include <RTI/VariableLengthData.h>
#include <wshla.h>

#include <map>
#include <utility>
#include <vector>

namespace WSHLA_NAMESPACE {

/// Points at bytes of the C library. The federate gets only a const reference, and a copy of it owns its bytes.
inline void borrow(VariableLengthData& target, void const* data, size_t size) {
    target.setDataPointer(const_cast<void*>(data), size);
}

/// The map of values that callbacks receive. It reuses its nodes, so it allocates only for a message with more values
/// than any before.
template <class Handle> class BorrowedValues {
public:
    using Map = std::map<Handle, VariableLengthData>;

    Map const& of(wshla_values values) {
        if (!refill(values)) rebuild(values);
        return map_;
    }

private:
    /// Succeeds if the message has the handles of the last one, in ascending order.
    bool refill(wshla_values values) {
        if (values.count != map_.size()) return false;
        wshla_value const* value = values.items;
        for (auto& [handle, bytes] : map_) {
            if (HandleAccess<Handle>::number(handle) != value->handle) return false;
            borrow(bytes, value->data, value->size);
            ++value;
        }
        return true;
    }

    void rebuild(wshla_values values) {
        while (!map_.empty()) spare_.push_back(map_.extract(map_.begin()));
        for (size_t index = 0; index < values.count; ++index) {
            wshla_value const& value = values.items[index];
            borrow(insert(HandleAccess<Handle>::make(value.handle)), value.data, value.size);
        }
    }

    VariableLengthData& insert(Handle const& handle) {
        if (spare_.empty()) return map_[handle];
        typename Map::node_type node = std::move(spare_.back());
        spare_.pop_back();
        node.key() = handle;
        return map_.insert(map_.end(), std::move(node))->second;
    }

    Map map_;
    std::vector<typename Map::node_type> spare_;
};

} // namespace WSHLA_NAMESPACE
