// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/auth/AuthorizerFactory.h>

namespace rti1516_2025 {

/// Finds an authorizer. A program may define this function itself. wshla's calls HLAauthorizerFactoryFactory.
class RTI_EXPORT_AUTHORIZER AuthorizerFactoryFactory {
public:
    virtual ~AuthorizerFactoryFactory() = default;

    static std::unique_ptr<AuthorizerFactory> getAuthorizerFactory(std::wstring const& name);
};

} // namespace rti1516_2025
