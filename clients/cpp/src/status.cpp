#include "status.h"

#include "conversions/text.h"
#include "lists.h"

#include <RTI/Exception.h>

#include <string_view>

namespace WSHLA_NAMESPACE {

void throw_status(wshla_status status) {
    std::wstring const message = to_wide(wshla_error_message());
    std::string_view const name = wshla_exception_name(status, WSHLA_EDITION);
#define THROW_IF_NAMED(Name)                                                                                           \
    if (name == #Name) throw Name(message);
    WSHLA_EXCEPTIONS(THROW_IF_NAMED)
    throw RTIinternalError(message);
}

} // namespace WSHLA_NAMESPACE
