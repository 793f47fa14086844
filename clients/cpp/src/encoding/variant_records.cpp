// The containers in which a discriminant selects one alternative.
#include "part.h"

#include <RTI/encoding/HLAvariantRecord.h>
#if WSHLA_EDITION == 2025
#include <RTI/encoding/HLAextendableVariantRecord.h>
#endif

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace WSHLA_NAMESPACE {
namespace encoding {

class Variants {
public:
    Variants(char const* type, DataElement const& discriminant) : type_(type), discriminant_(discriminant) {}

    DataElement const& discriminant() const { return *discriminant_; }

    /// The discriminant's alternative, or null.
    Part const* find(DataElement const& discriminant) const { return find(key(discriminant.encode())); }

    Part const* selected() const { return find(*discriminant_); }

    void select(DataElement const& discriminant) { discriminant_->decode(checked(discriminant)); }

    void add(DataElement const& discriminant, Part part) {
        VariableLengthData const encoded = checked(discriminant);
        auto const known = alternatives_.find(key(encoded));
        if (known == alternatives_.end()) {
            alternatives_.emplace(key(encoded), std::move(part));
        } else if (&*known->second != &*part) {
            known->second = std::move(part);
        }
        discriminant_->decode(encoded);
    }

    void set(DataElement const& discriminant, Part part) {
        VariableLengthData const encoded = checked(discriminant);
        auto const known = alternatives_.find(key(encoded));
        if (known == alternatives_.end()) return add(discriminant, std::move(part));
        known->second.check_type(type_, "alternative", part);
        known->second.assign(type_, std::move(part));
        discriminant_->decode(encoded);
    }

    /// A sender often adds only the alternative that it uses, so those that one record lacks do not count.
    bool has_parts_like(Variants const& other) const {
        return discriminant_->isSameTypeAs(*other.discriminant_) &&
               std::all_of(alternatives_.begin(), alternatives_.end(), [&](auto const& alternative) {
                   Part const* same = other.find(alternative.first);
                   return same == nullptr || alternative.second->isSameTypeAs(**same);
               });
    }

protected:
    static std::string_view key(VariableLengthData const& encoded) {
        return {static_cast<char const*>(encoded.data()), encoded.size()};
    }

    /// Appends the discriminant, and returns its alternative or null.
    Part const* append_discriminant(Buffer& buffer) const {
        size_t const start = buffer.size();
        discriminant_.append(buffer);
        return find({buffer.data() + start, buffer.size() - start});
    }

    /// Moves `index` past the discriminant, and returns its alternative or null.
    Part const* read_discriminant(Buffer const& buffer, size_t& index) {
        size_t const start = std::exchange(index, discriminant_.read(buffer, index));
        Part const* alternative = find({buffer.data() + start, index - start});
        // A value can have several encodings, as true does.
        return alternative != nullptr ? alternative : selected();
    }

    unsigned alternatives_boundary() const {
        unsigned boundary = 1;
        for (auto entry = alternatives_.begin(); entry != alternatives_.end() && boundary < largest_boundary; ++entry)
            boundary = std::max(boundary, entry->second.boundary());
        return boundary;
    }

    char const* type_;
    Part discriminant_;

private:
    Part const* find(std::string_view encoded) const {
        auto const known = alternatives_.find(encoded);
        return known == alternatives_.end() ? nullptr : &known->second;
    }

    VariableLengthData checked(DataElement const& discriminant) const {
        discriminant_.check_type(type_, "discriminant", {type_, const_cast<DataElement*>(&discriminant)});
        return discriminant.encode();
    }

    /// By the encoding of their discriminants, which unlike a hash cannot collide.
    std::map<std::string, Part, std::less<>> alternatives_;
};

} // namespace encoding

using namespace encoding;

/// An alternative starts at the largest boundary of them all. A discriminant with none stands alone, unpadded.
class HLAvariantRecordImplementation : public Variants {
public:
    using Variants::Variants;

    unsigned boundary() const { return std::max(discriminant_.boundary(), alternatives_boundary()); }

    size_t length() const {
        Part const* alternative = selected();
        size_t const position = discriminant_.end(0);
        return alternative == nullptr ? position : alternative->end(round_up(position, alternatives_boundary()));
    }

    void append(Buffer& buffer) const {
        if (Part const* alternative = append_discriminant(buffer)) {
            pad(buffer, alternatives_boundary());
            alternative->append(buffer);
        }
    }

    size_t read(Buffer const& buffer, size_t index) {
        Part const* alternative = read_discriminant(buffer, index);
        return alternative == nullptr ? index : alternative->read(buffer, round_up(index, alternatives_boundary()));
    }
};

// NOLINTBEGIN(bugprone-macro-parentheses)

#define WSHLA_ALTERNATIVE_SETTERS(Class, method)                                                                       \
    WSHLA_SETTER(Class, method##Variant(DataElement const& discriminant, DataElement const& element),                  \
                 _impl->method(discriminant, Part(element)))                                                           \
    WSHLA_SETTER(Class, method##VariantPointer(DataElement const& discriminant, DataElement* element),                 \
                 _impl->method(discriminant, {#Class, element}))

#define WSHLA_VARIANT_RECORD(Class)                                                                                    \
    WSHLA_CONTAINER(Class)                                                                                             \
    WSHLA_ALTERNATIVE_SETTERS(Class, add)                                                                              \
    WSHLA_ALTERNATIVE_SETTERS(Class, set)                                                                              \
    WSHLA_SETTER(Class, setDiscriminant(DataElement const& discriminant), _impl->select(discriminant))                 \
    Class::Class(DataElement const& discriminant) : _impl(new Class##Implementation(#Class, discriminant)) {}          \
    DataElement const& Class::getDiscriminant() const { return _impl->discriminant(); }                                \
    DataElement const& Class::getVariant() const {                                                                     \
        Part const* alternative = _impl->selected();                                                                   \
        if (alternative == nullptr) fail(#Class, "has no alternative for its discriminant");                           \
        return **alternative;                                                                                          \
    }                                                                                                                  \
    bool Class::hasMatchingDiscriminantTypeAs(DataElement const& other) const {                                        \
        return _impl->discriminant().isSameTypeAs(other);                                                              \
    }                                                                                                                  \
    bool Class::isSameTypeAs(DataElement const& discriminant, DataElement const& other) const {                        \
        Part const* alternative = _impl->find(discriminant);                                                           \
        return alternative != nullptr && (*alternative)->isSameTypeAs(other);                                          \
    }

// NOLINTEND(bugprone-macro-parentheses)

WSHLA_VARIANT_RECORD(HLAvariantRecord)

#if WSHLA_EDITION == 2025

/// An alternative has its length before it, so a receiver can skip one that it does not know.
class HLAextendableVariantRecordImplementation : public Variants {
public:
    using Variants::Variants;

    Part const* selected() const { return skipped_ ? nullptr : Variants::selected(); }

    void select(DataElement const& discriminant) {
        Variants::select(discriminant);
        skipped_.reset();
    }

    void add(DataElement const& discriminant, Part part) {
        Variants::add(discriminant, std::move(part));
        skipped_.reset();
    }

    void set(DataElement const& discriminant, Part part) {
        Variants::set(discriminant, std::move(part));
        skipped_.reset();
    }

    static constexpr unsigned boundary() { return largest_boundary; }

    size_t length() const {
        size_t const start = round_up(round_up(discriminant_.end(0), count_size) + count_size, largest_boundary);
        if (skipped_) return start + skipped_->size();
        Part const* alternative = selected();
        return alternative == nullptr ? start : alternative->end(start);
    }

    void append(Buffer& buffer) const {
        Part const* alternative = append_discriminant(buffer);
        size_t const length_index = round_up(buffer.size(), count_size);
        size_t const start = round_up(length_index + count_size, largest_boundary);
        buffer.resize(start);
        if (skipped_) {
            buffer.insert(buffer.end(), skipped_->begin(), skipped_->end());
        } else if (alternative != nullptr) {
            alternative->append(buffer);
        }
        wshla::store(to_count(type_, buffer.size() - start), &buffer[length_index]);
    }

    size_t read(Buffer const& buffer, size_t index) {
        skipped_.reset();
        Part const* alternative = read_discriminant(buffer, index);
        Reader reader(type_, buffer, index);
        size_t const length = reader.count();
        reader.align(largest_boundary);
        Octet const* const start = reader.take(length);
        // The alternative gets a copy, so that it cannot read past its length.
        Buffer content(start, start + length);
        if (alternative == nullptr || !read_alternative(*alternative, content)) skipped_ = std::move(content);
        return reader.index();
    }

private:
    /// Returns false if the sender lacks the alternative, and so gave it no bytes.
    static bool read_alternative(Part const& alternative, Buffer const& content) {
        try {
            alternative.read(content, 0);
            return true;
        } catch (EncoderException const&) {
            if (!content.empty()) throw;
            return false;
        }
    }

    /// The bytes of a decoded alternative that this record or the sender lacks, so that they can be sent on unchanged.
    std::optional<Buffer> skipped_;
};

WSHLA_VARIANT_RECORD(HLAextendableVariantRecord)

#endif

} // namespace WSHLA_NAMESPACE
