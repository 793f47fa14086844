// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/auth/AuthorizerFactory.h>

namespace rti1516_2025 {

/// Finds an authorizer of the RTI's library. wshla's server checks credentials itself, so the library has none and
/// every name gives a null pointer.
class RTI_EXPORT HLAauthorizerFactoryFactory {
public:
    static std::unique_ptr<AuthorizerFactory> getAuthorizerFactory(std::wstring const& name);
};

} // namespace rti1516_2025
