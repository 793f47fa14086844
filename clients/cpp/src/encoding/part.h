// An element inside a container.
#pragma once

#include "element.h"
#include "number_view.h"

#include <memory>

namespace WSHLA_NAMESPACE::encoding {

/// Owns its element, or borrows the caller's. A copy of a part always owns its element.
///
/// A part aligns the position itself, because a federate's own DataElement may not.
class Part {
public:
    explicit Part(DataElement const& element)
        : owned_(element.clone().release()), element_(owned_.get()), number_(view_number(*element_)) {}
    /// `type` names the container, for the error.
    Part(char const* type, DataElement* borrowed) : element_(borrowed) {
        if (borrowed == nullptr) fail(type, "was given a null pointer");
        number_ = view_number(*borrowed);
    }
    Part(Part const& other) : Part(*other) {}
    Part(Part&&) noexcept = default;
    Part& operator=(Part const&) = delete;
    Part& operator=(Part&&) noexcept = default;
    ~Part() = default;

    DataElement& operator*() const { return *element_; }
    DataElement* operator->() const { return element_; }
    NumberView const& number() const { return number_; }

    /// Throws unless `other` may stand where this part does. `role` names this part, for the error.
    void check_type(char const* type, char const* role, Part const& other) const;

    /// Takes the place of `other`'s element. A borrowed element stays, and gets the value of a copy.
    void assign(char const* type, Part other);

    unsigned boundary() const {
        return number_.size() != 0 ? number_.size() : std::max(element_->getOctetBoundary(), 1U);
    }

    /// The position after the element, if that before it is `position`.
    size_t end(size_t position) const { return aligned(position) + element_->getEncodedLength(); }

    void append(Buffer& buffer) const {
        if (buffer.size() % largest_boundary != 0) pad(buffer, boundary());
        element_->encodeInto(buffer);
    }

    size_t read(Buffer const& buffer, size_t index) const {
        return element_->decodeFrom(buffer, std::min(aligned(index), buffer.size()));
    }

private:
    size_t aligned(size_t position) const {
        return position % largest_boundary == 0 ? position : round_up(position, boundary());
    }

    std::unique_ptr<DataElement> owned_;
    DataElement* element_;
    NumberView number_;
};

} // namespace WSHLA_NAMESPACE::encoding
