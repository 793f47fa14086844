// HLA 4's password, and the look-up of authorizers.
#include <RTI/auth/Authorizer.h>
#include <RTI/auth/HLAauthorizerFactoryFactory.h>
#include <RTI/auth/HLAplainTextPassword.h>
#include <RTI/encoding/BasicDataElements.h>
#include <RTI/libauth/AuthorizerFactoryFactory.h>

namespace WSHLA_NAMESPACE {

HLAplainTextPassword::HLAplainTextPassword(std::wstring const& password)
    : HLAplainTextPassword(HLAunicodeString(password).encode()) {}

HLAplainTextPassword::HLAplainTextPassword(VariableLengthData const& encoded)
    : Credentials(HLAplainTextPasswordType, encoded) {}

HLAplainTextPassword::HLAplainTextPassword(HLAplainTextPassword const& other) = default;

HLAplainTextPassword::~HLAplainTextPassword() noexcept = default;

HLAplainTextPassword& HLAplainTextPassword::operator=(HLAplainTextPassword const& other) = default;

std::wstring HLAplainTextPassword::decode() { return HLAunicodeString().decode(getData()).get(); }

std::unique_ptr<AuthorizerFactory> HLAauthorizerFactoryFactory::getAuthorizerFactory(std::wstring const& /*name*/) {
    return nullptr;
}

std::unique_ptr<AuthorizerFactory> AuthorizerFactoryFactory::getAuthorizerFactory(std::wstring const& name) {
    return HLAauthorizerFactoryFactory::getAuthorizerFactory(name);
}

} // namespace WSHLA_NAMESPACE
