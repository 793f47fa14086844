// Connecting, the two callback models, and exceptions that callbacks throw.
#include "harness.h"

#include <future>
#include <thread>

namespace {

/// Runs a function for each list of federations that it has asked for.
struct Listener : NullFederateAmbassador {
    explicit Listener(std::function<void()> action = [] {}) : action(std::move(action)) {}
    void reportFederationExecutions(FederationExecutionInformationVector const&) override {
        ++count;
        action();
    }

    std::function<void()> action;
    int count = 0;
};

TEST(Connecting, ASecondConnectLeavesTheFirstFederateInPlace) {
    Listener first;
    Listener second;
    Member const member(first);
    EXPECT_THROW(connect(*member.rti, second, HLA_IMMEDIATE), AlreadyConnected);
    member->listFederationExecutions();
    member.evoke_until([&] { return first.count == 1; });

    member->resignFederationExecution(NO_ACTION);
    member->disconnect();
    EXPECT_THROW(member->listFederationExecutions(), NotConnected);
    connect(*member.rti, second);
    member->listFederationExecutions();
    member.evoke_until([&] { return second.count == 1; });
    EXPECT_EQ(first.count, 1);
}

#if WSHLA_EDITION == 2025
TEST(Connecting, TheResultSaysWhatWasUsed) {
    NullFederateAmbassador federate;
    auto const configuration = RtiConfiguration::createConfiguration().withRtiAddress(server_url());
    auto const result = new_ambassador()->connect(federate, HLA_EVOKED, configuration, HLAnoCredentials());
    EXPECT_TRUE(result.configurationUsed && result.addressUsed);
    EXPECT_EQ(result.additionalSettingsResult, SETTINGS_IGNORED);
}
#endif

TEST(Evoked, ACallbackCannotEvokeOrResign) {
    Listener federate;
    Member const member(federate);
    federate.action = [&] {
        EXPECT_THROW(member->evokeCallback(0), CallNotAllowedFromWithinCallback);
        EXPECT_THROW(member->resignFederationExecution(NO_ACTION), CallNotAllowedFromWithinCallback);
    };
    member->listFederationExecutions();
    member.evoke_until([&] { return federate.count == 1; });
}

TEST(Evoked, DisabledCallbacksWait) {
    Listener federate;
    Member const member(federate);
    member->disableCallbacks();
    member->listFederationExecutions();
    // The report comes before this call's response.
    member->getFederateName(member.handle);
    member->evokeMultipleCallbacks(0, 60);
    EXPECT_EQ(federate.count, 0);
    member->enableCallbacks();
    member.evoke_until([&] { return federate.count == 1; });
}

TEST(Evoked, TheStandardsExceptionsAreReportedOnOneLine) {
    Listener federate([] { throw FederateInternalError(L"no\nroom \u8239"); });
    Member const member(federate);
    member->listFederationExecutions();
    testing::internal::CaptureStderr();
    member.evoke_until([&] { return federate.count == 1; });
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "wshla: the federate's reportFederationExecutions threw an exception: no\\x{a}room \\x{8239}\n");
}

TEST(Evoked, AnyOtherExceptionReachesTheCallerAndLosesNoCallback) {
    Listener federate([] { throw std::out_of_range("full"); });
    Member const member(federate);
    member->listFederationExecutions();
    member->listFederationExecutions();
    for (int const count : {1, 2}) {
        EXPECT_THROW(member->evokeMultipleCallbacks(60, 60), std::out_of_range);
        EXPECT_EQ(federate.count, count);
    }
}

TEST(Immediate, CallbacksGoOnAfterAnException) {
    std::promise<std::thread::id> second;
    Listener federate;
    federate.action = [&] {
        if (federate.count == 1) throw std::out_of_range("full");
        second.set_value(std::this_thread::get_id());
    };
    Member const member(federate, HLA_IMMEDIATE);
    testing::internal::CaptureStderr();
    member->listFederationExecutions();
    member->listFederationExecutions();
    EXPECT_NE(second.get_future().get(), std::this_thread::get_id());
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "wshla: the federate's reportFederationExecutions threw an exception: full\n");
}

TEST(Immediate, AnAmbassadorCanBeDestroyedWhileMessagesArrive) {
    struct Federate : NullFederateAmbassador {
        RECEIVE_INTERACTION(PLAIN) override {
            if (count++ == 0) first.set_value(text(tag));
        }
        std::promise<std::string> first;
        int count = 0;
    };
    NullFederateAmbassador sending;
    Member const sender(sending);
    for (int round = 0; round < 10; ++round) {
        // On the heap, so that AddressSanitizer sees a callback that comes too late.
        auto const federate = std::make_unique<Federate>();
        Member const receiver(*federate, HLA_IMMEDIATE);
        for (int count = 0; count < 500; ++count) sender->sendInteraction(sender.signal, {}, bytes("ahoy"));
        EXPECT_EQ(federate->first.get_future().get(), "ahoy");
    }
}

TEST(Threads, SeveralCanSendThroughOneAmbassador) {
    struct Federate : NullFederateAmbassador {
        RECEIVE_INTERACTION(PLAIN) override {
            EXPECT_EQ(text(values.begin()->second), std::to_string(next[text(tag)]++));
            ++total;
        }
        std::map<std::string, int> next;
        int total = 0;
    } federate;
    NullFederateAmbassador sending;
    Member const sender(sending);
    Member const receiver(federate);
    auto const send = [&](char const* tag) {
        for (int count = 0; count < 1000; ++count) {
            sender->sendInteraction(sender.signal, {{sender.signal_text, bytes(std::to_string(count))}}, bytes(tag));
        }
    };
    auto const one = std::async(std::launch::async, send, "one");
    auto const two = std::async(std::launch::async, send, "two");
    receiver.evoke_until([&] { return federate.total == 2000; });
}

} // namespace
