// Converts between the API's wide strings and the C library's UTF-8.
#pragma once

#include <string>

namespace WSHLA_NAMESPACE {

/// A zero would end a C string. The library refuses that, and what is not Unicode, with RTIinternalError. The adapter,
/// whose callbacks have nobody to refuse, puts U+FFFD in its place.
std::string to_utf8(std::wstring text);

/// A null pointer gives the empty string.
std::wstring to_wide(char const* utf8);

} // namespace WSHLA_NAMESPACE
