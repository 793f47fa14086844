// Some programs mangle a function's name differently, although they call it in the same way. The library exports such
// a function under both names. For example, RTI_USE_64BIT_LONGS makes Integer64 a `long` in place of a `long long`.
#pragma once

#if defined(__ELF__) && defined(__LP64__)

#if WSHLA_EDITION == 2010
#define WSHLA_MANGLED_NAMESPACE "8rti1516e"
#else
#define WSHLA_MANGLED_NAMESPACE "12rti1516_2025"
#endif

#ifndef __clang__
#pragma GCC diagnostic ignored "-Wattribute-alias"
#endif

#define WSHLA_PASTE(first, second) first##second
#define WSHLA_ALIAS_NUMBERED(number, name, target)                                                                     \
    __attribute__((alias(target), visibility("default"))) void WSHLA_PASTE(wshla_alias_, number)() __asm__(name);

/// Exports the member that is mangled as `member` + `code` also as `member` + `other_code`. `member` starts with the
/// class's name. The file that defines the member must do this.
#define WSHLA_ALIAS(member, code, other_code)                                                                          \
    WSHLA_ALIAS_NUMBERED(__COUNTER__, "_ZN" WSHLA_MANGLED_NAMESPACE member other_code,                                 \
                         "_ZN" WSHLA_MANGLED_NAMESPACE member code)

/// The same for the operator that converts a class to the type `code`.
#define WSHLA_CONVERSION_ALIAS(name, code, other_code)                                                                 \
    WSHLA_ALIAS_NUMBERED(__COUNTER__, "_ZNK" WSHLA_MANGLED_NAMESPACE name "cv" other_code "Ev",                        \
                         "_ZNK" WSHLA_MANGLED_NAMESPACE name "cv" code "Ev")

#else
#define WSHLA_ALIAS(member, code, other_code)
#define WSHLA_CONVERSION_ALIAS(name, code, other_code)
#endif
