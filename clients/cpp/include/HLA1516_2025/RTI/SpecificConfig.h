// Written by clients/generate. Do not edit.
// Macros that depend on the compiler.
#pragma once

#include <memory>

#define RTI_EXPORT __attribute__((visibility("default")))
#define RTI_EXPORT_FEDTIME RTI_EXPORT
#define RTI_EXPORT_AUTHORIZER RTI_EXPORT

// No function here lists its exceptions, so an override may list any that it likes.
#define RTI_THROW(...)
#define RTI_NOEXCEPT noexcept

#define RTI_UNIQUE_PTR std::unique_ptr
