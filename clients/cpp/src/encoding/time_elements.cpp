// HLA 4's encoders of a time and an interval: a count, and the value's own encoding.
#include "element.h"

#include <RTI/RTIambassador.h>
#include <RTI/encoding/HLAlogicalTime.h>
#include <RTI/encoding/HLAlogicalTimeInterval.h>
#include <RTI/time/LogicalTime.h>
#include <RTI/time/LogicalTimeFactory.h>
#include <RTI/time/LogicalTimeInterval.h>

#include <memory>

namespace WSHLA_NAMESPACE {
namespace encoding {

/// `make` is the factory's method for a new value. The factory is kept, so that a copy does not need the ambassador.
template <class Value, std::unique_ptr<Value> (LogicalTimeFactory::*make)()> class TimeValue {
public:
    TimeValue(char const* type, RTIambassador const* ambassador) : type_(type) {
        if (ambassador == nullptr) fail(type, "was given a null pointer for its RTIambassador");
        factory_ = ambassador->getTimeFactory();
        value_ = (*factory_.*make)();
    }
    TimeValue(TimeValue const& other) : type_(other.type_), factory_(other.factory_), value_((*factory_.*make)()) {
        *value_ = *other.value_;
    }
    TimeValue& operator=(TimeValue const&) = delete;

    Value& value() { return *value_; }

    static constexpr unsigned boundary() { return count_size; }
    size_t length() const { return count_size + value_->encodedLength(); }

    void write(Octet* bytes) const {
        wshla::store(to_count(type_, value_->encode(bytes + count_size, value_->encodedLength())), bytes);
    }

    void read(Reader& reader) {
        size_t const size = reader.count();
        try {
            value_->decode(reader.take(size), size);
        } catch (CouldNotDecode const& exception) {
            throw EncoderException(exception.what());
        }
    }

private:
    char const* type_;
    std::shared_ptr<LogicalTimeFactory> factory_;
    std::unique_ptr<Value> value_;
};

} // namespace encoding

// NOLINTBEGIN(bugprone-macro-parentheses)

#define WSHLA_TIME_ELEMENT(Class, Value, make)                                                                         \
    class Class##Implementation : public encoding::TimeValue<Value, &LogicalTimeFactory::make> {                       \
        using TimeValue::TimeValue;                                                                                    \
    };                                                                                                                 \
    WSHLA_LEAF(Class)                                                                                                  \
    Class::Class(RTIambassador const* ambassador) : _impl(new Class##Implementation(#Class, ambassador)) {}            \
    Class::Class(RTIambassador const* ambassador, Value const& value) : Class(ambassador) { _impl->value() = value; }  \
    WSHLA_SETTER(Class, set(Value const& value), _impl->value() = value)                                               \
    void Class::get(Value& value) { value = _impl->value(); }                                                          \
    bool Class::isSameTypeAs(DataElement const& other) const {                                                         \
        auto const* same = dynamic_cast<Class const*>(&other);                                                         \
        return same != nullptr && same->_impl->value().implementationName() == _impl->value().implementationName();    \
    }

// NOLINTEND(bugprone-macro-parentheses)

WSHLA_TIME_ELEMENT(HLAlogicalTime, LogicalTime, makeInitial)
WSHLA_TIME_ELEMENT(HLAlogicalTimeInterval, LogicalTimeInterval, makeZero)

} // namespace WSHLA_NAMESPACE
