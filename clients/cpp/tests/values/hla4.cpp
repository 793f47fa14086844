// The encoders of time and the credentials, which only HLA 4 has.
#if WSHLA_EDITION == 2025

#include "elements.h"

#include <RTI/encoding/HLAlogicalTime.h>
#include <RTI/encoding/HLAlogicalTimeInterval.h>
#include <RTI/libauth/AuthorizerFactoryFactory.h>
#include <RTI/time/HLAinteger64Time.h>

namespace {

TEST(TimeElements, TheyHaveTheFederationsTimeType) {
    NullFederateAmbassador federate;
    Member const member(federate, HLA_EVOKED, L"HLAinteger64Time");
    HLAlogicalTime element(member.rti.get(), HLAinteger64Time(258));
    EXPECT_BYTES(element, "00000008 00000000 00000102");
    EXPECT_THROW(element.set(HLAfloat64Time(1)), InvalidLogicalTime);
    EXPECT_REFUSED(element.decode(from_hex("00000001 07")), L"HLAinteger64Time needs 8 bytes, but there are 1");

    HLAinteger64Time time;
    element.decode(from_hex("00000008 00000000 00000007")).get(time);
    EXPECT_EQ(time.getTime(), 7);
}

TEST(TimeElements, TheyOutliveTheirAmbassador) {
    NullFederateAmbassador federate;
    HLAvariableArray array(HLAlogicalTimeInterval(Member(federate).rti.get()));
    std::string const digits = "00000001 00000008 3FF80000 00000000";
    EXPECT_BYTES(array.decode(from_hex(digits)), digits);
}

TEST(TimeElements, TheyNeedAJoinedAmbassador) {
    EXPECT_REFUSED(HLAlogicalTime{nullptr}, L"HLAlogicalTime was given a null pointer for its RTIambassador");
    EXPECT_THROW(HLAlogicalTime{new_ambassador().get()}, NotConnected);
}

TEST(Credentials, APasswordIsAUnicodeString) {
    HLAplainTextPassword const password(L"é!");
    EXPECT_EQ(password.getType(), L"HLAplainTextPassword");
    EXPECT_EQ(octets(password.getData()), octets("00000002 00E9 0021"));
    EXPECT_EQ(HLAplainTextPassword(password.getData()).decode(), L"é!");
    EXPECT_THROW(HLAplainTextPassword(bytes("x")).decode(), EncoderException);
}

TEST(Credentials, TheLibraryHasNoAuthorizer) {
    EXPECT_EQ(AuthorizerFactoryFactory::getAuthorizerFactory(HLAauthorizerName), nullptr);
}

} // namespace

#endif
