// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>

#include <utility>
#include <vector>

namespace rti1516_2025 {

typedef char Integer8;
typedef short Integer16;
typedef int Integer32;
typedef unsigned char UnsignedInteger8;
typedef unsigned short UnsignedInteger16;
typedef unsigned int UnsignedInteger32;

#if defined(RTI_USE_64BIT_LONGS) && !defined(_WIN32)
typedef long Integer64;
typedef unsigned long UnsignedInteger64;
#else
typedef long long Integer64;
typedef unsigned long long UnsignedInteger64;
#endif

typedef Integer8 Octet;
typedef std::pair<Octet, Octet> OctetPair;

} // namespace rti1516_2025
