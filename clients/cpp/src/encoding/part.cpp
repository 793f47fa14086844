#include "part.h"

#include <RTI/encoding/HLAfixedRecord.h>

#include <string>
#include <utility>

namespace WSHLA_NAMESPACE::encoding {
namespace {

/// Other RTIs let an empty record be the prototype of any record.
bool is_empty_record_for(DataElement const& prototype, DataElement const& element) {
    auto const* record = dynamic_cast<HLAfixedRecord const*>(&prototype);
    return record != nullptr && record->size() == 0 && dynamic_cast<HLAfixedRecord const*>(&element) != nullptr;
}

} // namespace

void Part::check_type(char const* type, char const* role, Part const& other) const {
    if (element_->isSameTypeAs(*other) || is_empty_record_for(*element_, *other)) return;
    // The copy of a federate's subclass that does not override clone has the base class.
    if (Part(*element_)->isSameTypeAs(*Part(*other))) return;
    fail(type, (std::string("was given an element whose type is not that of its ") + role).c_str());
}

void Part::assign(char const* type, Part other) {
    if (other.element_ == element_) return;
    if (owned_ != nullptr || other.owned_ == nullptr) {
        *this = std::move(other);
        return;
    }
    Buffer buffer;
    other.append(buffer);
    // A variant record may lack the new alternative. A trial on a copy finds that before anything changes.
    if (Part(*this).read(buffer, 0) != buffer.size())
        fail(type, "borrows an element that cannot hold the whole of the new value");
    read(buffer, 0);
}

} // namespace WSHLA_NAMESPACE::encoding
