// The containers whose parts follow each other: the fixed record and both arrays.
#include "part.h"

#include <RTI/encoding/HLAfixedArray.h>
#include <RTI/encoding/HLAfixedRecord.h>
#include <RTI/encoding/HLAvariableArray.h>

#include <memory>
#include <utility>

namespace WSHLA_NAMESPACE {
namespace encoding {

class Sequence {
public:
    explicit Sequence(char const* type) : type_(type) {}

    size_t size() const { return parts_.size(); }

    Part& at(size_t index) {
        if (index >= size()) fail(type_, "has no element {}, because its size is {}", index, size());
        return parts_[index];
    }

    size_t length(size_t position = 0) const {
        for (Part const& part : parts_) position = part.end(position);
        return position;
    }

    void append(Buffer& buffer) const {
        for (auto part = parts_.begin(); part != parts_.end();) {
            size_t const size = part->number().size();
            if (size == 0) {
                part++->append(buffer);
                continue;
            }
            auto const end = end_of_run(part);
            Octet* bytes = extend(buffer, size, (end - part) * size);
            part->number().with_converter([&](auto convert) {
                for (; part != end; ++part, bytes += size) convert(part->number().address(), bytes);
            });
        }
    }

    size_t read(Buffer const& buffer, size_t index) {
        for (auto part = parts_.cbegin(); part != parts_.cend();) {
            NumberView const first = part->number();
            size_t const size = first.size();
            // A number reports by itself that the bytes end too early.
            if (size == 0 || round_up(index, size) + size > buffer.size()) {
                index = part++->read(buffer, index);
                continue;
            }
            Octet const* bytes = buffer.data() + round_up(index, size);
            Octet const* const last = buffer.data() + buffer.size() - size;
            first.with_converter([&, end = parts_.cend()](auto convert) {
                for (; part != end && part->number().has_format_of(first) && bytes <= last; ++part, bytes += size)
                    convert(bytes, part->number().address());
            });
            index = bytes - buffer.data();
        }
        return index;
    }

protected:
    char const* type_;
    std::vector<Part> parts_;

private:
    using Iterator = std::vector<Part>::const_iterator;

    /// The end of the numbers from `first` on that have its format.
    Iterator end_of_run(Iterator first) const {
        return std::find_if(first, parts_.end(),
                            [&](Part const& part) { return !part.number().has_format_of(first->number()); });
    }
};

class Array : public Sequence {
public:
    Array(char const* type, DataElement const& prototype)
        : Sequence(type), prototype_(std::make_shared<Part>(prototype)) {}

    DataElement const& prototype() const { return **prototype_; }

    void set(size_t index, Part part) { at(index).assign(type_, checked(std::move(part))); }

    /// An element can have a larger boundary than a prototype that is an empty record, or that lacks an alternative.
    unsigned boundary() const { return std::max(prototype_->boundary(), parts_.empty() ? 1 : parts_[0].boundary()); }

protected:
    Part checked(Part part) const {
        prototype_->check_type(type_, "prototype", part);
        return part;
    }

private:
    /// It never changes, so the copies of an array share it.
    std::shared_ptr<Part const> prototype_;
};

} // namespace encoding

using namespace encoding;

class HLAfixedRecordImplementation : public Sequence {
public:
    HLAfixedRecordImplementation() : Sequence("HLAfixedRecord") {}

    void add(Part part) { parts_.push_back(std::move(part)); }

    void set(size_t index, Part part) {
        at(index).check_type(type_, "field", part);
        at(index).assign(type_, std::move(part));
    }

    unsigned boundary() const {
        unsigned boundary = 1;
        for (auto part = parts_.begin(); part != parts_.end() && boundary < largest_boundary; ++part)
            boundary = std::max(boundary, part->boundary());
        return boundary;
    }

    bool has_parts_like(HLAfixedRecordImplementation const& other) const {
        return std::equal(parts_.begin(), parts_.end(), other.parts_.begin(), other.parts_.end(),
                          [](Part const& left, Part const& right) { return left->isSameTypeAs(*right); });
    }
};

class HLAfixedArrayImplementation : public Array {
public:
    HLAfixedArrayImplementation(DataElement const& prototype, size_t size) : Array("HLAfixedArray", prototype) {
        parts_.reserve(to_count(type_, size));
        while (parts_.size() < size) parts_.emplace_back(prototype);
    }

    bool has_parts_like(HLAfixedArrayImplementation const& other) const {
        return size() == other.size() && prototype().isSameTypeAs(other.prototype());
    }
};

class HLAvariableArrayImplementation : public Array {
public:
    explicit HLAvariableArrayImplementation(DataElement const& prototype) : Array("HLAvariableArray", prototype) {}

    void add(Part part) { parts_.push_back(checked(std::move(part))); }

    unsigned boundary() const { return std::max(count_size, Array::boundary()); }

    size_t length() const { return Array::length(count_size); }

    void append(Buffer& buffer) const {
        wshla::store(to_count(type_, size()), extend(buffer, count_size, count_size));
        Array::append(buffer);
    }

    size_t read(Buffer const& buffer, size_t index) {
        Reader reader(type_, buffer, index);
        size_t const count = reader.count();
        while (size() > count) parts_.pop_back();
        index = Array::read(buffer, reader.index());
        // The array grows only as its elements decode, so a false count costs no memory.
        while (size() < count) {
            Part part(prototype());
            index = part.read(buffer, index);
            parts_.push_back(std::move(part));
        }
        return index;
    }

    bool has_parts_like(HLAvariableArrayImplementation const& other) const {
        return prototype().isSameTypeAs(other.prototype());
    }
};

// NOLINTBEGIN(bugprone-macro-parentheses)

#define WSHLA_SEQUENCE(Class)                                                                                          \
    WSHLA_CONTAINER(Class)                                                                                             \
    size_t Class::size() const { return _impl->size(); }                                                               \
    DataElement const& Class::get(size_t index) const { return *_impl->at(index); }                                    \
    DataElement const& Class::operator[](size_t index) const { return *_impl->at(index); }                             \
    WSHLA_SETTER(Class, set(size_t index, DataElement const& element), _impl->set(index, Part(element)))               \
    WSHLA_SETTER(Class, setElementPointer(size_t index, DataElement* element), _impl->set(index, {#Class, element}))

#define WSHLA_ARRAY(Class)                                                                                             \
    WSHLA_SEQUENCE(Class)                                                                                              \
    bool Class::hasPrototypeSameTypeAs(DataElement const& other) const {                                               \
        return _impl->prototype().isSameTypeAs(other);                                                                 \
    }

#define WSHLA_GROWING(Class, method)                                                                                   \
    WSHLA_SETTER(Class, method(DataElement const& element), _impl->add(Part(element)))                                 \
    WSHLA_SETTER(Class, method##Pointer(DataElement* element), _impl->add({#Class, element}))

// NOLINTEND(bugprone-macro-parentheses)

WSHLA_SEQUENCE(HLAfixedRecord)
WSHLA_GROWING(HLAfixedRecord, appendElement)

HLAfixedRecord::HLAfixedRecord() : _impl(new HLAfixedRecordImplementation) {}

bool HLAfixedRecord::hasElementSameTypeAs(size_t index, DataElement const& other) const {
    return index < _impl->size() && _impl->at(index)->isSameTypeAs(other);
}

WSHLA_ARRAY(HLAfixedArray)

HLAfixedArray::HLAfixedArray(DataElement const& prototype, size_t size)
    : _impl(new HLAfixedArrayImplementation(prototype, size)) {}

WSHLA_ARRAY(HLAvariableArray)
WSHLA_GROWING(HLAvariableArray, addElement)

HLAvariableArray::HLAvariableArray(DataElement const& prototype)
    : _impl(new HLAvariableArrayImplementation(prototype)) {}

} // namespace WSHLA_NAMESPACE
