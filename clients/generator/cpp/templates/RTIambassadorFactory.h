#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>

#include <memory>
#include <string>
#include <vector>

namespace $namespace {

class RTIambassador;

@2010 #if __cplusplus >= 201703L && defined(RTI_HAS_AUTO_PTR)
@2010 #pragma GCC diagnostic push
@2010 #pragma GCC diagnostic ignored "-Wdeprecated-declarations"
@2010 /// In C++17, some vendors' factories return std::unique_ptr and others std::auto_ptr. This serves as either.
@2010 template <class T> class EitherPointer : public std::unique_ptr<T> {
@2010 public:
@2010     using std::unique_ptr<T>::unique_ptr;
@2010     using std::unique_ptr<T>::operator=;
@2010
@2010     operator std::auto_ptr<T>() { return std::auto_ptr<T>(this->release()); }
@2010     operator std::auto_ptr_ref<T>() { return std::auto_ptr_ref<T>(this->release()); }
@2010 };
@2010 #pragma GCC diagnostic pop
@2010 using RTIambassadorPointer = EitherPointer<RTIambassador>;
@2010 #else
using RTIambassadorPointer = RTI_UNIQUE_PTR<RTIambassador>;
@2010 #endif

class RTI_EXPORT RTIambassadorFactory {
public:
    RTIambassadorFactory();
    virtual ~RTIambassadorFactory() noexcept;

    /// The ambassador is not yet connected. Destroying it ends its connection.
    RTIambassadorPointer createRTIambassador();
};

} // namespace $namespace
