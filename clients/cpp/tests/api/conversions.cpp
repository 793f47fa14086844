// Handles, text, enumerations and records, to the RTI and back.
#include "harness.h"

#include <algorithm>
#include <array>
#include <sstream>

namespace {

TEST(Handles, AnEncodedHandleDecodesToAnEqualOne) {
    NullFederateAmbassador federate;
    Member const member(federate);
    auto const object = member->registerObjectInstance(member.ship);
    EXPECT_EQ(member->decodeObjectInstanceHandle(object.encode()), object);
    EXPECT_EQ(member->decodeFederateHandle(member.handle.encode()), member.handle);
    EXPECT_EQ(member->decodeAttributeHandle(member.speed.encode()).hash(), member.speed.hash());
    EXPECT_FALSE(member->decodeRegionHandle(RegionHandle().encode()).isValid());
    EXPECT_THROW(member->decodeFederateHandle(bytes("x")), CouldNotDecode);

    std::array<char, 32> buffer{};
    size_t const size = object.encode(buffer.data(), buffer.size());
    EXPECT_EQ(size, object.encodedLength());
    EXPECT_EQ(std::string(buffer.data(), size), text(object.encode()));
    EXPECT_THROW(object.encode(buffer.data(), size - 1), CouldNotEncode);
}

TEST(Handles, DifferentHandlesCompareAndPrintDifferently) {
    NullFederateAmbassador federate;
    Member const member(federate);
    EXPECT_TRUE(member.speed.isValid() && member.speed != member.cargo && member.speed != AttributeHandle());
    EXPECT_NE(member.speed < member.cargo, member.cargo < member.speed);
    EXPECT_NE(static_cast<int>(member.speed.hash()), static_cast<int>(member.cargo.hash()));
    std::wostringstream printed;
    printed << member.speed;
    EXPECT_EQ(printed.str(), member.speed.toString());
    EXPECT_NE(printed.str(), member.cargo.toString());
}

struct Names : NullFederateAmbassador {
    void multipleObjectInstanceNameReservationSucceeded(std::set<std::wstring> const& names) override {
        reserved = names;
    }
    std::set<std::wstring> reserved;
};

TEST(Text, ManyNamesInAnyScriptComeBackUnchanged) {
    Names federate;
    Member const member(federate);
    std::set<std::wstring> names;
    while (names.size() < 500) names.insert(L"\u00C5sa \u8239 \U0001F6A2 " + std::to_wstring(names.size()));
#if WSHLA_EDITION == 2010
    member->reserveMultipleObjectInstanceName(names);
#else
    member->reserveMultipleObjectInstanceNames(names);
#endif
    member.evoke_until([&] { return !federate.reserved.empty(); });
    EXPECT_EQ(federate.reserved, names);
    auto const object = member->registerObjectInstance(member.ship, *names.begin());
    EXPECT_EQ(member->getObjectInstanceName(object), *names.begin());
}

TEST(Text, AStringThatIsNotTextIsRefusedAndNotShortened) {
    NullFederateAmbassador federate;
    Member const member(federate);
    for (wchar_t const bad : {0, -61, 0xD800, 0x110000}) {
        auto const message =
            refusal<RTIinternalError>([&] { member->getObjectClassHandle(std::wstring(L"Ship") + bad); });
        EXPECT_PRED2(contains, message, L"character 5 of a string has the value " + std::to_wstring(bad));
    }
}

TEST(Exceptions, EachHasItsEditionsClassAndNamesTheCause) {
    NullFederateAmbassador federate;
    Member const member(federate);
    EXPECT_PRED2(contains, refusal<NameNotFound>([&] { member->getObjectClassHandle(L"Sk\u00F6pp"); }), L"Sk\u00F6pp");
    auto const create = [&] { member->createFederationExecution(L"other", L"missing.xml"); };
#if WSHLA_EDITION == 2010
    EXPECT_PRED2(contains, refusal<CouldNotOpenFDD>(create), L"missing.xml");
#else
    EXPECT_PRED2(contains, refusal<CouldNotOpenFOM>(create), L"missing.xml");
    EXPECT_EQ(NameNotFound(L"").name(), L"NameNotFound");
#endif
}

TEST(Enumerations, TheyKeepTheirMeaning) {
    NullFederateAmbassador federate;
    Member const member(federate);
    EXPECT_EQ(member->getOrderType(L"TimeStamp"), TIMESTAMP);
    EXPECT_EQ(member->getOrderName(RECEIVE), L"Receive");
    EXPECT_THROW(member->getOrderName(OrderType()), InvalidOrderType);
    member->setAutomaticResignDirective(DELETE_OBJECTS_THEN_DIVEST);
    EXPECT_EQ(member->getAutomaticResignDirective(), DELETE_OBJECTS_THEN_DIVEST);
    EXPECT_THROW(member->resignFederationExecution(static_cast<ResignAction>(7)), InvalidResignAction);
#if WSHLA_EDITION == 2010
    EXPECT_EQ(member->getTransportationType(L"HLAbestEffort"), BEST_EFFORT);
    EXPECT_EQ(member->getTransportationName(RELIABLE), L"HLAreliable");
    EXPECT_EQ(member->getTransportationName(member->getTransportationType(L"Courier")), L"Courier");
    EXPECT_THROW(member->getTransportationName(TransportationType()), InvalidTransportationType);
#endif
}

TEST(Services, APassiveSubscriptionTurnsNoInteractionsOn) {
    struct Federate : TimeRecorder {
        void turnInteractionsOn(In<InteractionClassHandle>) override { on = true; }
        void turnInteractionsOff(In<InteractionClassHandle>) override { on = false; }
        bool on = false;
    } federate;
    NullFederateAmbassador subscribing;
    Member const publisher(federate);
#if WSHLA_EDITION == 2010
    publisher->enableInteractionRelevanceAdvisorySwitch();
    EXPECT_THROW(publisher->enableInteractionRelevanceAdvisorySwitch(), InteractionRelevanceAdvisorySwitchIsOn);
    EXPECT_THROW(publisher->disableAttributeScopeAdvisorySwitch(), AttributeScopeAdvisorySwitchIsOff);
#else
    publisher->setInteractionRelevanceAdvisorySwitch(true);
    EXPECT_TRUE(publisher->getInteractionRelevanceAdvisorySwitch());
#endif
    Member const subscriber(subscribing);
    publisher.evoke_until([&] { return federate.on; });
    subscriber->subscribeInteractionClass(subscriber.signal, false);
    publisher.evoke_until([&] { return !federate.on; });
}

TEST(Services, SupportServicesReturnNumbersAndSets) {
    NullFederateAmbassador federate;
    Member const member(federate);
    auto const depth = member->getDimensionHandle(L"Depth");
    EXPECT_EQ(member->getDimensionUpperBound(depth), 100U);
    EXPECT_EQ(member->getUpdateRateValue(L"Slow"), 2.5);
    EXPECT_THROW(member->subscribeObjectClassAttributes(member.ship, {member.speed}, true, L"Fast"),
                 InvalidUpdateRateDesignator);
#if WSHLA_EDITION == 2010
    EXPECT_EQ(member->getAvailableDimensionsForClassAttribute(member.ship, member.course), DimensionHandleSet{depth});
#else
    EXPECT_EQ(member->getAvailableDimensionsForObjectClass(member.ship), DimensionHandleSet{depth});
#endif
}

TEST(Services, AnEmptyMimIsTheStandardOne) {
    NullFederateAmbassador federate;
    auto const rti = new_ambassador();
    connect(*rti, federate);
    rti->createFederationExecutionWithMIM(federation_name(), {fom}, L"");
    rti->joinFederationExecution(L"", L"tester", federation_name());
    EXPECT_TRUE(rti->getObjectClassHandle(L"HLAmanager.HLAfederate").isValid());
}

TEST(Services, AnEmptySetIsNotTheWholeClass) {
    NullFederateAmbassador federate;
    Member const member(federate);
    member->unpublishObjectClassAttributes(member.ship, {});
    EXPECT_TRUE(member->registerObjectInstance(member.ship).isValid());
    member->unpublishObjectClass(member.ship);
    EXPECT_THROW(member->registerObjectInstance(member.ship), ObjectClassNotPublished);
}

TEST(Services, OwnershipMovesAndIsReported) {
    struct Federate : NullFederateAmbassador {
        void discoverObjectInstance(In<ObjectInstanceHandle>, In<ObjectClassHandle>, std::wstring const&,
                                    In<FederateHandle>) override {
            discovered = true;
        }
        void requestAttributeOwnershipRelease(In<ObjectInstanceHandle>, AttributeHandleSet const& attributes,
                                              VariableLengthData const&) override {
            wanted = attributes;
        }
#if WSHLA_EDITION == 2010
        void informAttributeOwnership(ObjectInstanceHandle, AttributeHandle attribute, FederateHandle owner) override {
            owners[attribute] = owner;
        }
#else
        void informAttributeOwnership(ObjectInstanceHandle const&, AttributeHandleSet const& attributes,
                                      FederateHandle const& owner) override {
            for (auto const& attribute : attributes) owners[attribute] = owner;
        }
#endif
        bool discovered = false;
        AttributeHandleSet wanted;
        std::map<AttributeHandle, FederateHandle> owners;
    } giving, taking;
    Member const giver(giving);
    Member const taker(taking);
    auto const object = giver->registerObjectInstance(giver.ship);
    taker.evoke_until([&] { return taking.discovered; });
    taker->attributeOwnershipAcquisition(object, {taker.speed}, {});
    giver.evoke_until([&] { return !giving.wanted.empty(); });
    AttributeHandleSet divested{giver.cargo};
#if WSHLA_EDITION == 2010
    giver->attributeOwnershipDivestitureIfWanted(object, {giver.speed, giver.course}, divested);
    giver->queryAttributeOwnership(object, giver.speed);
#else
    giver->attributeOwnershipDivestitureIfWanted(object, {giver.speed, giver.course}, {}, divested);
    giver->queryAttributeOwnership(object, {giver.speed});
#endif
    EXPECT_EQ(divested, AttributeHandleSet{giver.speed});
    giver.evoke_until([&] { return !giving.owners.empty(); });
    EXPECT_EQ(giving.owners, (decltype(giving.owners){{giver.speed, taker.handle}}));
    EXPECT_FALSE(giver->isAttributeOwnedByFederate(object, giver.speed));
}

TEST(Records, ReportsHoldTheirFields) {
    struct Federate : NullFederateAmbassador {
        void reportFederationExecutions(FederationExecutionInformationVector const& report) override {
            for (auto const& each : report) times[each.federationExecutionName] = each.logicalTimeImplementationName;
        }
        void federationSaveStatusResponse(FederateHandleSaveStatusPairVector const& report) override { saves = report; }
        void federationRestoreStatusResponse(FederateRestoreStatusVector const& report) override { restores = report; }
        std::map<std::wstring, std::wstring> times;
        FederateHandleSaveStatusPairVector saves;
        FederateRestoreStatusVector restores;
    } federate;
    Member const member(federate, HLA_EVOKED, L"HLAinteger64Time");
    member->listFederationExecutions();
    member->queryFederationRestoreStatus();
    member->requestFederationSave(L"noon");
    member->queryFederationSaveStatus();
    member.evoke_until([&] { return !federate.saves.empty(); });
    EXPECT_EQ(federate.times[federation_name()], L"HLAinteger64Time");
    EXPECT_EQ(federate.saves, (FederateHandleSaveStatusPairVector{{member.handle, FEDERATE_INSTRUCTED_TO_SAVE}}));
    EXPECT_EQ(federate.restores.at(0).preRestoreHandle, member.handle);
    EXPECT_EQ(federate.restores.at(0).status, NO_RESTORE_IN_PROGRESS);
}

} // namespace
