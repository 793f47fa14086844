// Which overload of a callback the library calls.
#include "harness.h"

namespace {

struct Log : TimeRecorder {
    void note(VariableLengthData const& tag, std::string const& overload) { lines.push_back(text(tag) + overload); }
    static std::string at(LogicalTime const& time) { return " at " + std::to_string(static_cast<int>(real(time))); }

    Lines lines;
};

template <class Base = Log> struct Plain : Base {
    REFLECT(PLAIN) override { this->note(tag, " plain"); }
    RECEIVE_INTERACTION(PLAIN) override { this->note(tag, " plain"); }
};

template <class Base = Log> struct Retractable : Base {
    REFLECT(RETRACTABLE) override { this->note(tag, describe(time, retraction)); }
    RECEIVE_INTERACTION(RETRACTABLE) override { this->note(tag, describe(time, retraction)); }

    static std::string describe(LogicalTime const& time, MessageRetractionHandle const& retraction) {
        return describe(time, retraction.isValid() ? &retraction : nullptr);
    }
    static std::string describe(LogicalTime const& time, MessageRetractionHandle const* retraction) {
        return Log::at(time) + (retraction != nullptr ? " with handle" : " without handle");
    }
};

/// Sends the federate three updates and three interactions, and returns what its overrides saw of either three. A has
/// no timestamp, B has one but is sent in receive order, and C is sent in timestamp order.
Lines seen_by(Log& federate) {
    TimeRecorder sending;
    Member const sender(sending);
    Member const receiver(federate);
    receiver->enableTimeConstrained();
    federate.await(receiver);
    auto const object = sender->registerObjectInstance(sender.ship);
    AttributeHandleValueMap const values{{sender.course, {}}};
    sender->updateAttributeValues(object, values, bytes("A"));
    sender->sendInteraction(sender.signal, {}, bytes("A"));
    sender->updateAttributeValues(object, values, bytes("B"), HLAfloat64Time(5));
    sender->sendInteraction(sender.signal, {}, bytes("B"), HLAfloat64Time(5));
    sender->enableTimeRegulation(HLAfloat64Interval(1));
    sending.await(sender);
    sender->updateAttributeValues(object, values, bytes("C"), HLAfloat64Time(7));
    sender->sendInteraction(sender.signal, {}, bytes("C"), HLAfloat64Time(7));
    sender->timeAdvanceRequest(HLAfloat64Time(9));
    receiver->timeAdvanceRequest(HLAfloat64Time(9));
    federate.await(receiver);

    Lines updates;
    Lines interactions;
    for (auto const& line : federate.lines)
        (updates.size() == interactions.size() ? updates : interactions).push_back(line);
    EXPECT_EQ(updates, interactions);
    return updates;
}

template <class Federate> Lines seen_by() {
    Federate federate;
    return seen_by(federate);
}

Lines const exact{"A plain", "B at 5 without handle", "C at 7 with handle"};
Lines const all_plain{"A plain", "B plain", "C plain"};

TEST(Overloads, TheExactOneIsPreferred) { EXPECT_EQ(seen_by<Plain<Retractable<>>>(), exact); }

TEST(Overloads, ThePlainOneAloneGetsEverything) { EXPECT_EQ(seen_by<Plain<>>(), all_plain); }

TEST(Overloads, TheLongestOneAloneGetsEverything) {
    EXPECT_EQ(seen_by<Retractable<>>(), (Lines{"A at 0 without handle", exact[1], exact[2]}));
}

TEST(Overloads, AFederateMayOverrideNone) { EXPECT_EQ(seen_by<Log>(), Lines()); }

TEST(Overloads, AnOverrideInAnyBaseClassCounts) {
    struct Other {
        virtual ~Other() = default;
    };
    struct Shared : virtual Log {};
    struct Federate : Other, Plain<Shared> {};
    EXPECT_EQ(seen_by<Federate>(), all_plain);
}

/// Calls the default bodies of the overloads without a time.
void call_defaults(NullFederateAmbassador& federate) {
#if WSHLA_EDITION == 2010
    federate.NullFederateAmbassador::reflectAttributeValues({}, {}, {}, RECEIVE, RELIABLE, {});
    federate.NullFederateAmbassador::receiveInteraction({}, {}, {}, RECEIVE, RELIABLE, {});
#else
    federate.NullFederateAmbassador::reflectAttributeValues({}, {}, {}, {}, {}, nullptr);
    federate.NullFederateAmbassador::receiveInteraction({}, {}, {}, {}, {}, nullptr);
#endif
}

TEST(Overloads, CallingTheBaseDeliversNothingTwice) {
    struct Federate : Retractable<> {
        REFLECT(PLAIN) override { note(tag, " plain"), call_defaults(*this); }
        RECEIVE_INTERACTION(PLAIN) override { note(tag, " plain"), call_defaults(*this); }
    };
    EXPECT_EQ(seen_by<Federate>(), exact);
}

#if WSHLA_EDITION == 2010

template <class Base = Log> struct Timed : Base {
    REFLECT(TIMED) override { this->note(tag, Log::at(time)); }
    RECEIVE_INTERACTION(TIMED) override { this->note(tag, Log::at(time)); }
};

TEST(Overloads, EachOfThreeGetsItsOwn) {
    EXPECT_EQ(seen_by<Plain<Timed<Retractable<>>>>(), (Lines{"A plain", "B at 5", "C at 7 with handle"}));
}

TEST(Overloads, AFederateForPorticoGetsMessagesInTimestampOrder) {
    EXPECT_EQ(seen_by<Plain<Timed<>>>(), (Lines{"A plain", "B at 5", "C at 7"}));
}

TEST(Overloads, AMessageWithoutATimeTakesTheNearerOfTwo) {
    EXPECT_EQ(seen_by<Timed<Retractable<>>>(), (Lines{"A at 0", "B at 5", "C at 7 with handle"}));
}

TEST(Overloads, ForwardingToAnOverloadThatIsNotOverriddenEnds) {
    struct Federate : Log {
        REFLECT(PLAIN) override { forward(tag); }
        RECEIVE_INTERACTION(PLAIN) override { forward(tag); }
        void forward(VariableLengthData const& tag) {
            note(tag, " plain");
            FederateAmbassador& base = *this;
            base.reflectAttributeValues({}, {}, tag, RECEIVE, RELIABLE, HLAfloat64Time(), RECEIVE, {});
            base.receiveInteraction({}, {}, tag, RECEIVE, RELIABLE, HLAfloat64Time(), RECEIVE, {});
        }
    };
    EXPECT_EQ(seen_by<Federate>(), all_plain);
}

#endif

TEST(Overloads, OtherCallbacksReachTheirLongestOverloadToo) {
    struct Federate : Log {
        void discoverObjectInstance(In<ObjectInstanceHandle>, In<ObjectClassHandle>, std::wstring const&,
                                    In<FederateHandle>) override {
            lines.emplace_back("discover");
        }
#if WSHLA_EDITION == 2010
        void removeObjectInstance(ObjectInstanceHandle, VariableLengthData const& tag, OrderType,
                                  LogicalTime const& time, OrderType, MessageRetractionHandle,
                                  SupplementalRemoveInfo) override {
#else
        void removeObjectInstance(ObjectInstanceHandle const&, VariableLengthData const& tag, FederateHandle const&,
                                  LogicalTime const& time, OrderType, OrderType,
                                  MessageRetractionHandle const*) override {
#endif
            note(tag, at(time));
        }
        void initiateFederateSave(std::wstring const&, LogicalTime const& time) override {
            lines.push_back("save" + at(time));
        }
    } federate;
    NullFederateAmbassador sending;
    Member const sender(sending);
    Member const receiver(federate);
    sender->deleteObjectInstance(sender->registerObjectInstance(sender.ship), bytes("remove"));
    sender->requestFederationSave(L"noon");
    receiver.evoke_until([&] { return federate.lines.size() == 3; });
    EXPECT_EQ(federate.lines, (Lines{"discover", "remove at 0", "save at 0"}));
}

} // namespace
