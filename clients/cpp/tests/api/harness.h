// A server for the test program, and a federation for each test.
#pragma once

#include <RTI/NullFederateAmbassador.h>
#include <RTI/RTI1516.h>
#include <RTI/time/HLAfloat64Interval.h>
#include <RTI/time/HLAfloat64Time.h>
#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

using namespace WSHLA_NAMESPACE;

// The parameters of callbacks, where the editions differ.
#if WSHLA_EDITION == 2010
template <class Handle> using In = Handle;
using Transportation = TransportationType;
#define PLAIN(Info) OrderType, TransportationType, Info
#define TIMED(Info) OrderType, TransportationType, LogicalTime const &time, OrderType, Info
#define RETRACTABLE(Info)                                                                                              \
    OrderType, TransportationType, LogicalTime const &time, OrderType, MessageRetractionHandle retraction, Info
#else
template <class Handle> using In = Handle const&;
using Transportation = TransportationTypeHandle;
#define PLAIN(Info) TransportationTypeHandle const&, FederateHandle const&, RegionHandleSet const*
#define RETRACTABLE(Info)                                                                                              \
    PLAIN(Info), LogicalTime const &time, OrderType, OrderType, MessageRetractionHandle const *retraction
#endif
#define REFLECT(form)                                                                                                  \
    void reflectAttributeValues(In<ObjectInstanceHandle> object, AttributeHandleValueMap const& values,                \
                                VariableLengthData const& tag, form(SupplementalReflectInfo))
#define RECEIVE_INTERACTION(form)                                                                                      \
    void receiveInteraction(In<InteractionClassHandle>, ParameterHandleValueMap const& values,                         \
                            VariableLengthData const& tag, form(SupplementalReceiveInfo))

constexpr wchar_t const* fom = L"" WSHLA_ROOT "/clients/cpp/tests/api/fom.xml";

using Lines = std::vector<std::string>;

inline VariableLengthData bytes(std::string const& text) { return {text.data(), text.size()}; }

inline std::string text(VariableLengthData const& data) { return {static_cast<char const*>(data.data()), data.size()}; }

inline double real(LogicalTime const& time) { return dynamic_cast<HLAfloat64Time const&>(time).getTime(); }

/// Returns the message of the exception that the call must throw.
template <class Refusal> std::wstring refusal(std::function<void()> const& call) {
    try {
        call();
    } catch (Refusal const& exception) {
        return exception.what();
    }
    ADD_FAILURE() << "the call threw nothing";
    return {};
}

inline bool contains(std::wstring const& whole, std::wstring const& part) {
    return whole.find(part) != std::wstring::npos;
}

std::unique_ptr<RTIambassador> new_ambassador();

/// Starts the server when it is first called.
std::wstring const& server_url();

void connect(RTIambassador& rti, FederateAmbassador& federate, CallbackModel model = HLA_EVOKED);

/// A name that no other test uses.
std::wstring federation_name();

/// A federate that has joined the test's federation, and that publishes and subscribes to the whole FOM.
struct Member {
    explicit Member(FederateAmbassador& federate, CallbackModel model = HLA_EVOKED,
                    std::wstring const& time = L"HLAfloat64Time");

    RTIambassador* operator->() const { return rti.get(); }

    /// Evokes callbacks until the condition holds. It throws if none comes for a minute.
    void evoke_until(std::function<bool()> const& condition) const;

    std::unique_ptr<RTIambassador> rti = new_ambassador();
    FederateHandle handle;
    ObjectClassHandle ship;
    AttributeHandle course, speed, cargo;
    InteractionClassHandle signal;
    ParameterHandle signal_text;
};

/// Records the time of each grant, and of becoming regulating or constrained.
struct TimeRecorder : NullFederateAmbassador {
    void timeRegulationEnabled(LogicalTime const& time) override { times.push_back(time.toString()); }
    void timeConstrainedEnabled(LogicalTime const& time) override { times.push_back(time.toString()); }
    void timeAdvanceGrant(LogicalTime const& time) override { times.push_back(time.toString()); }

    /// Evokes callbacks until one of those has come.
    void await(Member const& member) const {
        member.evoke_until([this, before = times.size()] { return times.size() > before; });
    }

    std::vector<std::wstring> times;
};
