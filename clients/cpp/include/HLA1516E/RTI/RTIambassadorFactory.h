// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>

#include <memory>
#include <string>
#include <vector>

namespace rti1516e {

class RTIambassador;

#if __cplusplus >= 201703L && defined(RTI_HAS_AUTO_PTR)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
/// In C++17, some vendors' factories return std::unique_ptr and others std::auto_ptr. This serves as either.
template <class T> class EitherPointer : public std::unique_ptr<T> {
public:
    using std::unique_ptr<T>::unique_ptr;
    using std::unique_ptr<T>::operator=;

    operator std::auto_ptr<T>() { return std::auto_ptr<T>(this->release()); }
    operator std::auto_ptr_ref<T>() { return std::auto_ptr_ref<T>(this->release()); }
};
#pragma GCC diagnostic pop
using RTIambassadorPointer = EitherPointer<RTIambassador>;
#else
using RTIambassadorPointer = RTI_UNIQUE_PTR<RTIambassador>;
#endif

class RTI_EXPORT RTIambassadorFactory {
public:
    RTIambassadorFactory();
    virtual ~RTIambassadorFactory() noexcept;

    /// The ambassador is not yet connected. Destroying it ends its connection.
    RTIambassadorPointer createRTIambassador();
};

} // namespace rti1516e
