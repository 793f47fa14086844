// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>

#include <string>

namespace rti1516_2025 {

/// An authorizer's decision, and the reason for it.
class RTI_EXPORT AuthorizationResult {
public:
    enum Code { AUTHORIZED, UNAUTHORIZED, INVALID_CREDENTIALS, AUTHORIZATION_ERROR };

    explicit AuthorizationResult(Code code, std::wstring const& message = L"") : _code(code), _message(message) {}
    AuthorizationResult(AuthorizationResult const&) = default;
    AuthorizationResult& operator=(AuthorizationResult const&) = default;
    virtual ~AuthorizationResult() noexcept = default;

    Code getCode() const { return _code; }
    std::wstring const& getMessage() const { return _message; }

private:
    Code _code;
    std::wstring _message;
};

} // namespace rti1516_2025
