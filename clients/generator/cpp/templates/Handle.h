// Handles identify federates, objects, regions, messages and the parts of the FOM. They are cheap to copy. The default
// constructor makes an invalid one.
#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/VariableLengthData.h>

#include <iosfwd>
#include <string>

namespace $namespace {

#define WSHLA_DECLARE_HANDLE(Name) \
    class Name##Implementation; \
    class RTI_EXPORT Name { \
    public: \
        Name(); \
        Name(Name const& other); \
        Name& operator=(Name const& other); \
        ~Name() noexcept; \
        bool isValid() const; \
        bool operator==(Name const& other) const; \
        bool operator!=(Name const& other) const; \
        bool operator<(Name const& other) const; \
        long hash() const; \
        VariableLengthData encode() const; \
        void encode(VariableLengthData& into) const; \
        size_t encode(void* into, size_t capacity) const; \
        size_t encodedLength() const; \
        std::wstring toString() const; \
    protected: \
        friend class Name##Friend; \
        explicit Name(Name##Implementation* value); \
        explicit Name(VariableLengthData const& encoded); \
        Name##Implementation const* getImplementation() const; \
        Name##Implementation* getImplementation(); \
        Name##Implementation* _impl; \
    }; \
    RTI_EXPORT std::wostream& operator<<(std::wostream& stream, Name const& handle);

$handles

#undef WSHLA_DECLARE_HANDLE

} // namespace $namespace
