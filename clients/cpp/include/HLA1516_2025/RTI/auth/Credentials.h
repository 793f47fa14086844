// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/SpecificConfig.h>
#include <RTI/VariableLengthData.h>

#include <string>

namespace rti1516_2025 {

/// What a federate presents to the RTI when it connects: the name of a type, and bytes of that type.
class RTI_EXPORT Credentials {
public:
    Credentials(std::wstring const& type, VariableLengthData const& data) : _type(type), _data(data) {}
    Credentials(Credentials const&) = default;
    Credentials& operator=(Credentials const&) = default;
    virtual ~Credentials() noexcept = default;

    std::wstring const& getType() const { return _type; }
    VariableLengthData const& getData() const { return _data; }

private:
    std::wstring _type;
    VariableLengthData _data;
};

} // namespace rti1516_2025
