// The whole API, except NullFederateAmbassador, the encoders and the two standard time types.
#pragma once

#define HLA_SPECIFICATION_NAME "1516"
#define HLA_API_MAJOR_VERSION 2
#define HLA_API_MINOR_VERSION 0

#include <RTI/Enums.h>
#include <RTI/Exception.h>
#include <RTI/FederateAmbassador.h>
#include <RTI/Handle.h>
@2010 #include <RTI/LogicalTime.h>
@2010 #include <RTI/LogicalTimeFactory.h>
@2010 #include <RTI/LogicalTimeInterval.h>
#include <RTI/RTIambassador.h>
#include <RTI/RTIambassadorFactory.h>
#include <RTI/RangeBounds.h>
@2025 #include <RTI/RtiConfiguration.h>
#include <RTI/SpecificConfig.h>
#include <RTI/Typedefs.h>
#include <RTI/VariableLengthData.h>
@2025 #include <RTI/auth/Credentials.h>
@2025 #include <RTI/auth/HLAnoCredentials.h>
@2025 #include <RTI/auth/HLAplainTextPassword.h>
@2025 #include <RTI/libfedtime/LogicalTimeFactoryFactory.h>
@2025 #include <RTI/time/HLAlogicalTimeFactoryFactory.h>
@2025 #include <RTI/time/LogicalTime.h>
@2025 #include <RTI/time/LogicalTimeFactory.h>
@2025 #include <RTI/time/LogicalTimeInterval.h>

namespace $namespace {

RTI_EXPORT std::wstring rtiName();
RTI_EXPORT std::wstring rtiVersion();

} // namespace $namespace
