#include "lists.h"

#include <RTI/Exception.h>

#include <ostream>

namespace WSHLA_NAMESPACE {

Exception::Exception() = default;
Exception::Exception(Exception const&) = default;
Exception& Exception::operator=(Exception const&) = default;
Exception::~Exception() = default;

std::wostream& operator<<(std::wostream& stream, Exception const& exception) { return stream << exception.what(); }

#define DEFINE_EXCEPTION(Name)                                                                                         \
    Name::Name(std::wstring const& message) noexcept : message_(message) {}                                            \
    std::wstring Name::what() const noexcept { return message_; }
WSHLA_EXCEPTIONS(DEFINE_EXCEPTION)

#if WSHLA_EDITION == 2025
#define DEFINE_NAME(Name)                                                                                              \
    std::wstring Name::name() const noexcept { return L"" #Name; }
WSHLA_EXCEPTIONS(DEFINE_NAME)
#endif

} // namespace WSHLA_NAMESPACE
