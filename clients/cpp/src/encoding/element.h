// DataElement's methods, written once for all classes. A class passes them on to its `_impl`, which has `boundary()`
// and `length()`, and
//
// - in a container, `append(Buffer&)` and `size_t read(Buffer const&, size_t index)`;
// - in a leaf, which is an element with no others inside it, `write(Octet*)` and `read(Reader&)`.
//
// The position is aligned before any of them is called. Federates derive classes that override encodeInto and
// decodeFrom, so encode and decode call those. Only a leaf of exactly our class skips them, and so saves a copy.
#pragma once

#include "../values/edition.h"
#include "../values/variable_length_data.h"
#include "bytes.h"

#include <RTI/encoding/DataElement.h>

#include <typeinfo>

namespace WSHLA_NAMESPACE::encoding {

void encode_through_buffer(DataElement const& element, VariableLengthData& encoded);
void decode_through_buffer(DataElement& element, VariableLengthData const& encoded);

/// Compares two addresses. It may say no for our own class, if a program has its own copy of the type's description.
template <class Class> bool is_exactly(DataElement const& element) { return &typeid(element) == &typeid(Class); }

template <class Leaf> size_t read_leaf(Leaf& leaf, Reader reader) {
    reader.align(leaf.boundary());
    leaf.read(reader);
    return reader.index();
}

} // namespace WSHLA_NAMESPACE::encoding

// NOLINTBEGIN(bugprone-macro-parentheses)

#define WSHLA_ELEMENT(Class)                                                                                           \
    Class::Class(Class const& other) : DataElement(), _impl(new Class##Implementation(*other._impl)) {}                \
    Class::~Class() { delete _impl; }                                                                                  \
    Owner<DataElement> Class::clone() const { return Owner<DataElement>(new Class(*this)); }                           \
    VariableLengthData Class::encode() const {                                                                         \
        VariableLengthData encoded;                                                                                    \
        encode(encoded);                                                                                               \
        return encoded;                                                                                                \
    }                                                                                                                  \
    size_t Class::getEncodedLength() const { return _impl->length(); }                                                 \
    unsigned int Class::getOctetBoundary() const { return _impl->boundary(); }

#define WSHLA_LEAF(Class)                                                                                              \
    WSHLA_ELEMENT(Class)                                                                                               \
    void Class::encode(VariableLengthData& encoded) const {                                                            \
        if (!encoding::is_exactly<Class>(*this)) return encoding::encode_through_buffer(*this, encoded);               \
        _impl->write(static_cast<Octet*>(VariableLengthDataFriend::overwrite(encoded, _impl->length())));              \
    }                                                                                                                  \
    void Class::encodeInto(encoding::Buffer& buffer) const {                                                           \
        _impl->write(encoding::extend(buffer, _impl->boundary(), _impl->length()));                                    \
    }                                                                                                                  \
    WSHLA_CHAINED(Class) Class::decode(VariableLengthData const& encoded) {                                            \
        if (encoding::is_exactly<Class>(*this)) {                                                                      \
            encoding::read_leaf(*_impl, {#Class, encoded.data(), encoded.size(), 0});                                  \
        } else {                                                                                                       \
            encoding::decode_through_buffer(*this, encoded);                                                           \
        }                                                                                                              \
        WSHLA_RETURN_CHAINED;                                                                                          \
    }                                                                                                                  \
    size_t Class::decodeFrom(encoding::Buffer const& buffer, size_t index) {                                           \
        return encoding::read_leaf(*_impl, {#Class, buffer, index});                                                   \
    }

/// Finding a container's boundary visits its parts, so that is done only where it can matter.
#define WSHLA_CONTAINER(Class)                                                                                         \
    WSHLA_ELEMENT(Class)                                                                                               \
    void Class::encode(VariableLengthData& encoded) const { encoding::encode_through_buffer(*this, encoded); }         \
    void Class::encodeInto(encoding::Buffer& buffer) const {                                                           \
        if (buffer.size() % encoding::largest_boundary != 0) encoding::pad(buffer, _impl->boundary());                 \
        _impl->append(buffer);                                                                                         \
    }                                                                                                                  \
    WSHLA_CHAINED(Class) Class::decode(VariableLengthData const& encoded) {                                            \
        encoding::decode_through_buffer(*this, encoded);                                                               \
        WSHLA_RETURN_CHAINED;                                                                                          \
    }                                                                                                                  \
    size_t Class::decodeFrom(encoding::Buffer const& buffer, size_t index) {                                           \
        encoding::Reader reader(#Class, buffer, index);                                                                \
        if (index % encoding::largest_boundary != 0) reader.align(_impl->boundary());                                  \
        return _impl->read(buffer, reader.index());                                                                    \
    }                                                                                                                  \
    bool Class::isSameTypeAs(DataElement const& other) const {                                                         \
        auto const* same = dynamic_cast<Class const*>(&other);                                                         \
        return same != nullptr && _impl->has_parts_like(*same->_impl);                                                 \
    }

/// Defines a method that changes an element by running `statement`.
#define WSHLA_SETTER(Class, signature, statement)                                                                      \
    WSHLA_CHAINED(Class) Class::signature {                                                                            \
        statement;                                                                                                     \
        WSHLA_RETURN_CHAINED;                                                                                          \
    }

// NOLINTEND(bugprone-macro-parentheses)
