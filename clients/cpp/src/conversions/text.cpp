#include "text.h"

#include <RTI/Exception.h>

#include <algorithm>
#include <codecvt>
#include <cstdint>
#include <functional>
#include <locale>

// The standard library deprecates this conversion, and has no other that is independent of the locale.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace WSHLA_NAMESPACE {

namespace {

using Converter = std::wstring_convert<std::codecvt_utf8<wchar_t>>;

bool is_allowed(wchar_t character) {
    return (character > 0 && character < 0xD800) || (character > 0xDFFF && character <= 0x10FFFF);
}

} // namespace

std::string to_utf8(std::wstring text) {
#ifdef WSHLA_ADAPTER
    std::replace_if(text.begin(), text.end(), std::not_fn(is_allowed), L'\uFFFD');
#else
    auto const bad = std::find_if_not(text.begin(), text.end(), is_allowed);
    if (bad != text.end()) {
        // The text is not quoted, since it may hold a token.
        throw RTIinternalError(L"character " + std::to_wstring(bad - text.begin() + 1) +
                               L" of a string has the value " + std::to_wstring(static_cast<std::int32_t>(*bad)) +
                               L"; each wchar_t must be a Unicode character other than zero");
    }
#endif
    return Converter().to_bytes(text);
}

std::wstring to_wide(char const* utf8) { return utf8 == nullptr ? std::wstring() : Converter().from_bytes(utf8); }

} // namespace WSHLA_NAMESPACE
