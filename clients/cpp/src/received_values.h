#pragma once

#include "handles.h"

#include <RTI/VariableLengthData.h>
#include <wshla.h>

#include <array>
#include <cstddef>
#include <cstring>
#include <map>
#include <utility>
#include <vector>

namespace WSHLA_NAMESPACE {

/// The map of values that callbacks receive. It reuses its nodes and one buffer for all values, so it allocates only
/// for a message that is larger than any before. A copy of the map owns its bytes.
///
/// The values are copied to the buffer because federates cast them to their own types. That needs the alignment of
/// allocated memory, which a value within a message lacks.
template <class Handle> class ReceivedValues {
public:
    using Map = std::map<Handle, VariableLengthData>;

    Map const& of(wshla_values values) {
        size_t blocks = 0;
        for (size_t index = 0; index < values.count; ++index) blocks += blocks_of(values.items[index]);
        if (blocks > buffer_.size()) buffer_.resize(blocks);
        if (!refill(values)) rebuild(values);
        return map_;
    }

private:
    struct alignas(std::max_align_t) Block {
        std::array<std::byte, alignof(std::max_align_t)> bytes;
    };

    static size_t blocks_of(wshla_value const& value) { return (value.size + sizeof(Block) - 1) / sizeof(Block); }

    /// Returns the place for the next value.
    static Block* store(wshla_value const& value, Block* place, VariableLengthData& target) {
        if (value.size != 0) std::memcpy(place, value.data, value.size);
        target.setDataPointer(place, value.size);
        return place + blocks_of(value);
    }

    /// Succeeds if the message has the handles of the last one, in ascending order.
    bool refill(wshla_values values) {
        if (values.count != map_.size()) return false;
        wshla_value const* value = values.items;
        Block* place = buffer_.data();
        for (auto& [handle, bytes] : map_) {
            if (HandleAccess<Handle>::number(handle) != value->handle) return false;
            place = store(*value++, place, bytes);
        }
        return true;
    }

    void rebuild(wshla_values values) {
        while (!map_.empty()) spare_.push_back(map_.extract(map_.begin()));
        Block* place = buffer_.data();
        for (size_t index = 0; index < values.count; ++index) {
            wshla_value const& value = values.items[index];
            place = store(value, place, insert(HandleAccess<Handle>::make(value.handle)));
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
    std::vector<Block> buffer_;
};

} // namespace WSHLA_NAMESPACE
