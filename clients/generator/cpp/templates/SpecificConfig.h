// Macros that depend on the compiler.
#pragma once

#include <memory>

#define RTI_EXPORT __attribute__((visibility("default")))
#define RTI_EXPORT_FEDTIME RTI_EXPORT
@2025 #define RTI_EXPORT_AUTHORIZER RTI_EXPORT

// No function here lists its exceptions, so an override may list any that it likes.
#define RTI_THROW(...)
#define RTI_NOEXCEPT noexcept

@2025 #define RTI_UNIQUE_PTR std::unique_ptr
@2010 // This edition returns std::auto_ptr, which converts to std::unique_ptr and has the same layout. Where the standard
@2010 // library lacks it, or if you define RTI_UNIQUE_PTR as std::unique_ptr, that takes its place.
@2010 #if !defined(RTI_UNIQUE_PTR) && (__cplusplus < 201703L || _GLIBCXX_USE_DEPRECATED)
@2010 #pragma GCC diagnostic push
@2010 #pragma GCC diagnostic ignored "-Wdeprecated-declarations"
@2010 namespace rti1516e {
@2010 template <class T> using AutoPointer = std::auto_ptr<T>;
@2010 }
@2010 #pragma GCC diagnostic pop
@2010 #define RTI_HAS_AUTO_PTR 1
@2010 #define RTI_UNIQUE_PTR ::rti1516e::AutoPointer
@2010 #elif !defined(RTI_UNIQUE_PTR)
@2010 #define RTI_UNIQUE_PTR std::unique_ptr
@2010 #endif
