// The exceptions of the services. Each holds a message that names the cause.
#pragma once

#include <RTI/SpecificConfig.h>

#include <iosfwd>
#include <string>

namespace $namespace {

class RTI_EXPORT Exception {
public:
    Exception();
    Exception(Exception const& other);
    Exception& operator=(Exception const& other);
    virtual ~Exception();

    virtual std::wstring what() const noexcept = 0;
@2025     virtual std::wstring name() const noexcept = 0;
};

RTI_EXPORT std::wostream& operator<<(std::wostream& stream, Exception const& exception);

#define WSHLA_DECLARE_EXCEPTION(Name) \
    class RTI_EXPORT Name : public Exception { \
    public: \
@2010         Name(std::wstring const& message) noexcept; \
@2025         explicit Name(std::wstring const& message) noexcept; \
        std::wstring what() const noexcept override; \
@2025         std::wstring name() const noexcept override; \
    private: \
        std::wstring message_; \
    };

$exceptions

#undef WSHLA_DECLARE_EXCEPTION

} // namespace $namespace
