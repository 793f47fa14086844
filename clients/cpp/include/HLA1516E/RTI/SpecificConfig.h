// Written by clients/generate. Do not edit.
// Macros that depend on the compiler.
#pragma once

#include <memory>

#define RTI_EXPORT __attribute__((visibility("default")))
#define RTI_EXPORT_FEDTIME RTI_EXPORT

// No function here lists its exceptions, so an override may list any that it likes.
#define RTI_THROW(...)
#define RTI_NOEXCEPT noexcept

// This edition returns std::auto_ptr, which converts to std::unique_ptr and has the same layout. Where the standard
// library lacks it, or if you define RTI_UNIQUE_PTR as std::unique_ptr, that takes its place.
#if !defined(RTI_UNIQUE_PTR) && (__cplusplus < 201703L || _GLIBCXX_USE_DEPRECATED)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
namespace rti1516e {
template <class T> using AutoPointer = std::auto_ptr<T>;
}
#pragma GCC diagnostic pop
#define RTI_HAS_AUTO_PTR 1
#define RTI_UNIQUE_PTR ::rti1516e::AutoPointer
#elif !defined(RTI_UNIQUE_PTR)
#define RTI_UNIQUE_PTR std::unique_ptr
#endif
