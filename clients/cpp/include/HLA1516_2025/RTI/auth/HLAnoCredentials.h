// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/auth/Credentials.h>

namespace rti1516_2025 {

const std::wstring HLAnoCredentialsType(L"HLAnoCredentials");

/// The credentials of a federate that has none.
class RTI_EXPORT HLAnoCredentials : public Credentials {
public:
    HLAnoCredentials() : Credentials(HLAnoCredentialsType, VariableLengthData()) {}
};

} // namespace rti1516_2025
