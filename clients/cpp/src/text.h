// Converts between the API's wide strings and the C library's UTF-8.
#pragma once

#include <string>

namespace WSHLA_NAMESPACE {

/// Throws RTIinternalError if the text holds a zero, which would end a C string, or something that is not Unicode.
std::string to_utf8(std::wstring const& text);

/// A null pointer gives the empty string.
std::wstring to_wide(char const* utf8);

} // namespace WSHLA_NAMESPACE
