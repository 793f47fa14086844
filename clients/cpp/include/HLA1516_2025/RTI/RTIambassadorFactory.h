// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>

#include <memory>
#include <string>
#include <vector>

namespace rti1516_2025 {

class RTIambassador;

using RTIambassadorPointer = RTI_UNIQUE_PTR<RTIambassador>;

class RTI_EXPORT RTIambassadorFactory {
public:
    RTIambassadorFactory();
    virtual ~RTIambassadorFactory() noexcept;

    /// The ambassador is not yet connected. Destroying it ends its connection.
    RTIambassadorPointer createRTIambassador();
};

} // namespace rti1516_2025
