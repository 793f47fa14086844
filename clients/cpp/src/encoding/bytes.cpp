#include "bytes.h"

namespace WSHLA_NAMESPACE {

EncoderException::EncoderException(std::wstring const& message) noexcept : _msg(message) {}

std::wstring EncoderException::what() const noexcept { return _msg; }

#if WSHLA_EDITION == 2025
std::wstring EncoderException::name() const noexcept { return L"EncoderException"; }
#endif

void encoding::fail(char const* type, char const* fault, size_t first, size_t second, size_t third) {
    std::string message = std::string(type) + " " + fault;
    for (size_t const number : {first, second, third}) {
        if (size_t const place = message.find("{}"); place != std::string::npos)
            message.replace(place, 2, std::to_string(number));
    }
    throw EncoderException(std::wstring(message.begin(), message.end()));
}

} // namespace WSHLA_NAMESPACE
