// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/encoding/EncodingConfig.h>

namespace rti1516e {

/// Thrown for bytes that do not decode, and for an element of the wrong type, a bad index or a null pointer.
class RTI_EXPORT EncoderException : public Exception {
public:
    EncoderException(std::wstring const& message) noexcept;

    std::wstring what() const noexcept override;

private:
    std::wstring _msg;
};

} // namespace rti1516e
