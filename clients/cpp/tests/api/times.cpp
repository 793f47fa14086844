// Logical times as arguments and as results.
#include "harness.h"

#include <RTI/time/HLAinteger64Interval.h>
#include <RTI/time/HLAinteger64Time.h>

namespace {

struct NamedTime : HLAfloat64Time {
    NamedTime(double value, std::wstring name) : HLAfloat64Time(value), name(std::move(name)) {}
    [[nodiscard]] std::wstring implementationName() const override { return name; }

    std::wstring name;
};

TEST(Times, AnIntegerKeepsAllItsBits) {
    TimeRecorder federate;
    Member const member(federate, HLA_EVOKED, L"HLAinteger64Time");
    EXPECT_EQ(member->getTimeFactory()->getName(), L"HLAinteger64Time");
    member->enableTimeRegulation(HLAinteger64Interval(3));
    federate.await(member);
    HLAinteger64Time const late((1LL << 62) + 1);
    member->timeAdvanceRequest(late);
    federate.await(member);
    EXPECT_EQ(federate.times.back(), late.toString());
    HLAinteger64Time time;
    HLAinteger64Interval lookahead;
    member->queryLogicalTime(time);
    member->queryLookahead(lookahead);
    EXPECT_EQ(time.getTime(), late.getTime());
    EXPECT_EQ(lookahead.getInterval(), 3);
}

TEST(Times, AnyClassWithAStandardNameWillDo) {
    TimeRecorder federate;
    Member const member(federate);
    EXPECT_PRED2(contains, refusal<InvalidLogicalTime>([&] { member->timeAdvanceRequest(NamedTime(1, L"Moons")); }),
                 L"Moons");
    member->timeAdvanceRequest(NamedTime(2.5, L"HLAfloat64Time"));
    federate.await(member);
    NamedTime time(0, L"HLAfloat64Time");
    member->queryLogicalTime(time);
    EXPECT_EQ(time.getTime(), 2.5);
}

TEST(Times, ATimeOfTheOtherKindIsNeverRounded) {
    NullFederateAmbassador federate;
    Member const member(federate, HLA_EVOKED, L"HLAinteger64Time");
    HLAfloat64Time time(4.5);
    EXPECT_THROW(member->timeAdvanceRequest(time), InvalidLogicalTime);
    EXPECT_THROW(member->enableTimeRegulation(HLAfloat64Interval(0.5)), InvalidLookahead);
    EXPECT_PRED2(contains, refusal<RTIinternalError>([&] { member->queryLogicalTime(time); }), L"HLAinteger64Time");
    EXPECT_EQ(time.getTime(), 4.5);
}

TEST(Times, AnUndefinedGaltLeavesItsArgumentAlone) {
    TimeRecorder asking;
    TimeRecorder regulating;
    Member const member(asking);
    Member const regulator(regulating);
    HLAfloat64Time time(99);
    EXPECT_FALSE(member->queryGALT(time));
    EXPECT_EQ(time.getTime(), 99);
    regulator->enableTimeRegulation(HLAfloat64Interval(1.5));
    regulating.await(regulator);
    EXPECT_TRUE(member->queryGALT(time));
    EXPECT_EQ(time.getTime(), 1.5);
}

TEST(Times, TheFactoryNeedsAFederation) {
    NullFederateAmbassador federate;
    Member const member(federate);
    member->resignFederationExecution(NO_ACTION);
    EXPECT_THROW(member->getTimeFactory(), FederateNotExecutionMember);
    member->disconnect();
    EXPECT_THROW(member->getTimeFactory(), NotConnected);
}

TEST(Times, AnAmbassadorCanMoveToAFederationOfTheOtherKind) {
    TimeRecorder federate;
    Member const member(federate);
    member->timeAdvanceRequest(HLAfloat64Time(0.5));
    federate.await(member);
    member->resignFederationExecution(NO_ACTION);
    member->createFederationExecution(L"whole", fom, L"HLAinteger64Time");
    member->joinFederationExecution(L"tester", L"whole");
    member->timeAdvanceRequest(HLAinteger64Time(7));
    federate.await(member);
    EXPECT_EQ(federate.times, (std::vector{HLAfloat64Time(0.5).toString(), HLAinteger64Time(7).toString()}));
}

#if WSHLA_EDITION == 2025
TEST(Times, AFlushQueueGrantHasTwoTimes) {
    struct Federate : TimeRecorder {
        void flushQueueGrant(LogicalTime const& time, LogicalTime const& optimistic) override {
            granted = {real(time), real(optimistic)};
        }
        std::vector<double> granted;
    } federate;
    TimeRecorder regulating;
    Member const member(federate);
    Member const regulator(regulating);
    regulator->enableTimeRegulation(HLAfloat64Interval(2));
    regulating.await(regulator);
    member->enableTimeConstrained();
    federate.await(member);
    member->flushQueueRequest(HLAfloat64Time(10));
    member.evoke_until([&] { return !federate.granted.empty(); });
    EXPECT_EQ(federate.granted, (std::vector{2.0, 10.0}));
}
#endif

} // namespace
