// The standard API of the edition that EDITION names.
#pragma once

#include <RTI/RTI1516.h>

#if EDITION == 2010
using namespace rti1516e;
using Transportation = TransportationType;
// How the edition passes a handle.
template <class Handle> using In = Handle;
#else
using namespace rti1516_2025;
using Transportation = TransportationTypeHandle;
template <class Handle> using In = Handle const&;
#endif

using Rti = RTIambassador;
