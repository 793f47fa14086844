// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/auth/AuthorizationResult.h>
#include <RTI/auth/HLAnoCredentials.h>

namespace rti1516_2025 {

/// Decides whether credentials may connect, create or destroy a federation, or join one.
class RTI_EXPORT Authorizer {
public:
    virtual ~Authorizer() noexcept = default;

    virtual AuthorizationResult authorizeRtiOperation(
        Credentials const& credentials) = 0;
    virtual AuthorizationResult authorizeFederationOperation(
        Credentials const& credentials,
        std::wstring const& federation) = 0;
    virtual AuthorizationResult authorizeFederateOperation(
        Credentials const& credentials,
        std::wstring const& federation,
        std::wstring const& federate,
        std::wstring const& type) = 0;
    virtual std::wstring getName() const = 0;
};

} // namespace rti1516_2025
