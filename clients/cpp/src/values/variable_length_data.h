// The library's own access to VariableLengthData.
#pragma once

#include <RTI/VariableLengthData.h>

namespace WSHLA_NAMESPACE {

class VariableLengthDataFriend {
public:
    /// Gives `data` this many bytes of its own, and returns them for the caller to fill.
    static void* overwrite(VariableLengthData& data, size_t size);
};

} // namespace WSHLA_NAMESPACE
