// The whole of the fedtime library. It is separate so that a federation can replace it.
#include "../values/edition.h"
#include "interfaces.h"

namespace WSHLA_NAMESPACE {

Owner<LogicalTimeFactory> LogicalTimeFactoryFactory::makeLogicalTimeFactory(std::wstring const& name) {
    return HLAlogicalTimeFactoryFactory::makeLogicalTimeFactory(name);
}

} // namespace WSHLA_NAMESPACE
