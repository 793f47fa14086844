// In a program built with RTI_USE_64BIT_LONGS, Integer64 is `long` and not `long long`. The two are passed alike but
// mangled differently, so the library exports each function that takes one under both names.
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

/// Exports the member that is mangled as `member` + `code` also as `member` + `long_code`. `member` starts with the
/// class's name. The file that defines the member must do this.
#define WSHLA_LONG_ALIAS(member, code, long_code)                                                                      \
    WSHLA_ALIAS_NUMBERED(__COUNTER__, "_ZN" WSHLA_MANGLED_NAMESPACE member long_code,                                  \
                         "_ZN" WSHLA_MANGLED_NAMESPACE member code)

/// The same for the operator that converts a class to its number.
#define WSHLA_LONG_CONVERSION_ALIAS(name, code, long_code)                                                             \
    WSHLA_ALIAS_NUMBERED(__COUNTER__, "_ZNK" WSHLA_MANGLED_NAMESPACE name "cv" long_code "Ev",                         \
                         "_ZNK" WSHLA_MANGLED_NAMESPACE name "cv" code "Ev")

#else
#define WSHLA_LONG_ALIAS(member, code, long_code)
#define WSHLA_LONG_CONVERSION_ALIAS(name, code, long_code)
#endif
