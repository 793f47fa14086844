// How the signatures of values and encoders differ between the editions.
#pragma once

#include <RTI/SpecificConfig.h>

#include <memory>

// NOLINTBEGIN(bugprone-macro-parentheses)
#if WSHLA_EDITION == 2010
/// The result of a method that changes an encoder of the class `Class`, and the statement that returns it.
#define WSHLA_CHAINED(Class) void
#define WSHLA_RETURN_CHAINED
/// The result of assigning a `Base` to a `Class`.
#define WSHLA_ASSIGNED(Class, Base) Base&
#else
#define WSHLA_CHAINED(Class) Class&
#define WSHLA_RETURN_CHAINED return *this
#define WSHLA_ASSIGNED(Class, Base) Class&
#endif
// NOLINTEND(bugprone-macro-parentheses)

namespace WSHLA_NAMESPACE {

#if WSHLA_EDITION == 2010
template <class Object> using Owner = RTI_UNIQUE_PTR<Object>;
using EncodedBuffer = void*;
#else
/// The smart pointer in which a factory returns an object.
template <class Object> using Owner = std::unique_ptr<Object>;
/// The bytes from which a time is decoded.
using EncodedBuffer = void const*;
#endif

} // namespace WSHLA_NAMESPACE
