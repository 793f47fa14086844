// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/auth/Credentials.h>

namespace rti1516_2025 {

const std::wstring HLAplainTextPasswordType(L"HLAplainTextPassword");

/// A password or a token, encoded as an HLAunicodeString.
class RTI_EXPORT HLAplainTextPassword : public Credentials {
public:
    explicit HLAplainTextPassword(std::wstring const& password);
    explicit HLAplainTextPassword(VariableLengthData const& encoded);
    HLAplainTextPassword(HLAplainTextPassword const& other);
    ~HLAplainTextPassword() noexcept override;
    HLAplainTextPassword& operator=(HLAplainTextPassword const& other);

    /// Throws EncoderException if the bytes are no HLAunicodeString.
    std::wstring decode();
};

} // namespace rti1516_2025
