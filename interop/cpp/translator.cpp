#include "translator.h"

#include <RTI/time/HLAfloat64Interval.h>
#include <RTI/time/HLAfloat64Time.h>
#include <RTI/time/HLAinteger64Interval.h>
#include <RTI/time/HLAinteger64Time.h>

#include <algorithm>
#include <cctype>
#include <mutex>
#include <stdexcept>

namespace {

// The constants of an enumeration, each with its name in the API.
using Constants = std::initializer_list<std::pair<int, char const*>>;
#define NAMED(constant)                                                                                                \
    { constant, #constant }

Constants const models{NAMED(HLA_IMMEDIATE), NAMED(HLA_EVOKED)};
Constants const orders{NAMED(RECEIVE), {TIMESTAMP, "TIME_STAMP"}};
Constants const resign_actions{NAMED(UNCONDITIONALLY_DIVEST_ATTRIBUTES),     NAMED(DELETE_OBJECTS),
                               NAMED(CANCEL_PENDING_OWNERSHIP_ACQUISITIONS), NAMED(DELETE_OBJECTS_THEN_DIVEST),
                               NAMED(CANCEL_THEN_DELETE_THEN_DIVEST),        NAMED(NO_ACTION)};
Constants const service_groups{NAMED(FEDERATION_MANAGEMENT), NAMED(DECLARATION_MANAGEMENT),
                               NAMED(OBJECT_MANAGEMENT),     NAMED(OWNERSHIP_MANAGEMENT),
                               NAMED(TIME_MANAGEMENT),       NAMED(DATA_DISTRIBUTION_MANAGEMENT),
                               NAMED(SUPPORT_SERVICES)};
Constants const save_statuses{NAMED(NO_SAVE_IN_PROGRESS), NAMED(FEDERATE_INSTRUCTED_TO_SAVE), NAMED(FEDERATE_SAVING),
                              NAMED(FEDERATE_WAITING_FOR_FEDERATION_TO_SAVE)};
Constants const restore_statuses{NAMED(NO_RESTORE_IN_PROGRESS),
                                 NAMED(FEDERATE_RESTORE_REQUEST_PENDING),
                                 NAMED(FEDERATE_WAITING_FOR_RESTORE_TO_BEGIN),
                                 NAMED(FEDERATE_PREPARED_TO_RESTORE),
                                 NAMED(FEDERATE_RESTORING),
                                 NAMED(FEDERATE_WAITING_FOR_FEDERATION_TO_RESTORE)};
Constants const save_failures{NAMED(RTI_UNABLE_TO_SAVE),
                              NAMED(FEDERATE_REPORTED_FAILURE_DURING_SAVE),
                              NAMED(FEDERATE_RESIGNED_DURING_SAVE),
                              NAMED(RTI_DETECTED_FAILURE_DURING_SAVE),
                              NAMED(SAVE_TIME_CANNOT_BE_HONORED),
                              NAMED(SAVE_ABORTED)};
Constants const restore_failures{NAMED(RTI_UNABLE_TO_RESTORE), NAMED(FEDERATE_REPORTED_FAILURE_DURING_RESTORE),
                                 NAMED(FEDERATE_RESIGNED_DURING_RESTORE), NAMED(RTI_DETECTED_FAILURE_DURING_RESTORE),
                                 NAMED(RESTORE_ABORTED)};
Constants const synchronization_failures{NAMED(SYNCHRONIZATION_POINT_LABEL_NOT_UNIQUE),
                                         NAMED(SYNCHRONIZATION_SET_MEMBER_NOT_JOINED)};

// As the WSDL spells it: DELETE_OBJECTS is DeleteObjects.
std::wstring spelt(std::string const& constant) {
    std::wstring words;
    char previous = '_';
    for (char const letter : constant) {
        if (letter != '_') {
            words += static_cast<wchar_t>(previous == '_' ? letter : std::tolower(letter));
        }
        previous = letter;
    }
    return words;
}

template <class Enum> void read_constant(Constants constants, Plain const& plain, Enum& value) {
    for (auto const& [number, name] : constants) {
        if (spelt(name) == plain.text) {
            value = static_cast<Enum>(number);
            return;
        }
    }
    throw std::invalid_argument("there is no such constant");
}

Literal write_constant(Constants constants, int value) {
    for (auto const& [number, name] : constants) {
        if (number == value) {
            return text_literal(spelt(name));
        }
    }
    return std::to_string(value);
}

// The handles of a kind that has no names. An index stands for one, in every federate.
template <class Handle> class Nameless {
public:
    Handle at(Plain const& index) {
        std::lock_guard const lock(mutex_);
        return handles_.at(index.whole);
    }

    Literal index(Handle const& handle) {
        if (!handle.isValid()) {
            return none;
        }
        std::lock_guard const lock(mutex_);
        std::size_t const found = std::find(handles_.begin(), handles_.end(), handle) - handles_.begin();
        if (found == handles_.size()) {
            handles_.push_back(handle);
        }
        return std::to_string(found);
    }

private:
    std::mutex mutex_;
    std::vector<Handle> handles_;
};

Nameless<RegionHandle> regions;
Nameless<MessageRetractionHandle> retractions;

// Makes a time or an interval of the federation's kind.
template <class Base, class Real, class Whole> std::unique_ptr<Base> make(Rti& rti, Plain const& plain) {
    if (rti.getTimeFactory()->getName() == L"HLAfloat64Time") {
        return std::make_unique<Real>(plain.real);
    }
    return std::make_unique<Whole>(plain.whole);
}

} // namespace

LogicalTime const& Translator::read_time(Plain const& plain) {
    time_ = make<LogicalTime, HLAfloat64Time, HLAinteger64Time>(rti_, plain);
    return *time_;
}

LogicalTimeInterval const& Translator::read_interval(Plain const& plain) {
    interval_ = make<LogicalTimeInterval, HLAfloat64Interval, HLAinteger64Interval>(rti_, plain);
    return *interval_;
}

void Translator::read(Plain const& plain, VariableLengthData& bytes) {
    bytes.setData(plain.bytes.data(), plain.bytes.size());
}

void Translator::read(Plain const& plain, RangeBounds& bounds) {
    bounds = RangeBounds(plain.items.at(0).whole, plain.items.at(1).whole);
}

void Translator::read(Plain const& plain, CallbackModel& model) { read_constant(models, plain, model); }
void Translator::read(Plain const& plain, OrderType& order) { read_constant(orders, plain, order); }
void Translator::read(Plain const& plain, ResignAction& action) { read_constant(resign_actions, plain, action); }
void Translator::read(Plain const& plain, ServiceGroup& group) { read_constant(service_groups, plain, group); }
void Translator::read(Plain const& plain, RegionHandle& region) { region = regions.at(plain); }
void Translator::read(Plain const& plain, MessageRetractionHandle& retraction) { retraction = retractions.at(plain); }
void Translator::read(Plain const& plain, FederateHandle& federate) { federate = rti_.getFederateHandle(plain.text); }

void Translator::read(Plain const& plain, ObjectClassHandle& object_class) {
    object_class = object_class_ = rti_.getObjectClassHandle(plain.text);
}

void Translator::read(Plain const& plain, InteractionClassHandle& interaction_class) {
    interaction_class = interaction_class_ =
        lookups_.interaction_classes.get(plain.text, [&] { return rti_.getInteractionClassHandle(plain.text); });
}

void Translator::read(Plain const& plain, ObjectInstanceHandle& object) {
    object = object_ = lookups_.objects.get(plain.text, [&] { return rti_.getObjectInstanceHandle(plain.text); });
}

void Translator::read(Plain const& plain, AttributeHandle& attribute) {
    ObjectClassHandle const owner = class_of_attributes();
    attribute =
        lookups_.attributes.get({owner, plain.text}, [&] { return rti_.getAttributeHandle(owner, plain.text); });
}

void Translator::read(Plain const& plain, ParameterHandle& parameter) {
    parameter = lookups_.parameters.get({interaction_class_, plain.text},
                                        [&] { return rti_.getParameterHandle(interaction_class_, plain.text); });
}

void Translator::read(Plain const& plain, DimensionHandle& dimension) {
    dimension = rti_.getDimensionHandle(plain.text);
}

void Translator::read(Plain const& plain, AttributeHandleSetRegionHandleSetPair& pair) {
    read(plain.items.at(0), pair.first);
    read(plain.items.at(1), pair.second);
}

ObjectClassHandle Translator::class_of_attributes() {
    if (object_class_.isValid()) return object_class_;
    return lookups_.classes_of_objects.get(object_, [&] { return rti_.getKnownObjectClassHandle(object_); });
}

Literal Translator::write(LogicalTime const& time) {
    auto const* real = dynamic_cast<HLAfloat64Time const*>(&time);
    return real != nullptr ? write(real->getTime()) : std::to_string(HLAinteger64Time(time).getTime());
}

Literal Translator::write(LogicalTimeInterval const& interval) {
    auto const* real = dynamic_cast<HLAfloat64Interval const*>(&interval);
    return real != nullptr ? write(real->getInterval()) : std::to_string(HLAinteger64Interval(interval).getInterval());
}

Literal Translator::write(RangeBounds const& bounds) {
    return tuple_literal({write(bounds.getLowerBound()), write(bounds.getUpperBound())});
}

Literal Translator::write(OrderType order) { return write_constant(orders, order); }
Literal Translator::write(ResignAction action) { return write_constant(resign_actions, action); }
Literal Translator::write(SaveStatus status) { return write_constant(save_statuses, status); }
Literal Translator::write(RestoreStatus status) { return write_constant(restore_statuses, status); }
Literal Translator::write(SaveFailureReason reason) { return write_constant(save_failures, reason); }
Literal Translator::write(RestoreFailureReason reason) { return write_constant(restore_failures, reason); }
Literal Translator::write(RegionHandle const& region) { return regions.index(region); }
Literal Translator::write(MessageRetractionHandle const& retraction) { return retractions.index(retraction); }
Literal Translator::write(DimensionHandle const& dimension) { return write(rti_.getDimensionName(dimension)); }

Literal Translator::write(SynchronizationPointFailureReason reason) {
    return write_constant(synchronization_failures, reason);
}

Literal Translator::write(FederationExecutionInformation const& federation) {
    return tuple_literal({write(federation.federationExecutionName), write(federation.logicalTimeImplementationName)});
}

Literal Translator::write(FederateHandle const& federate) {
    return federate.isValid() ? write(rti_.getFederateName(federate)) : none;
}

Literal Translator::write(ObjectClassHandle const& object_class) {
    object_class_ = object_class;
    return write(rti_.getObjectClassName(object_class));
}

Literal Translator::write(InteractionClassHandle const& interaction_class) {
    interaction_class_ = interaction_class;
    return write(rti_.getInteractionClassName(interaction_class));
}

Literal Translator::write(ObjectInstanceHandle const& object) {
    object_ = object;
    std::wstring const name = lookups_.object_names.get(object, [&] { return rti_.getObjectInstanceName(object); });
    lookups_.objects.get(name, [&] { return object; });
    return write(name);
}

Literal Translator::write(AttributeHandle const& attribute) {
    return write(rti_.getAttributeName(class_of_attributes(), attribute));
}

Literal Translator::write(ParameterHandle const& parameter) {
    return write(rti_.getParameterName(interaction_class_, parameter));
}

Literal Translator::write(FederateHandleSaveStatusPair const& status) {
    return tuple_literal({write(status.first), write(status.second)});
}

Literal Translator::write(FederateRestoreStatus const& status) {
    return tuple_literal({write(status.preRestoreHandle), write(status.postRestoreHandle), write(status.status)});
}

#if EDITION == 2010
void Translator::read(Plain const& plain, Transportation& transportation) {
    transportation = rti_.getTransportationType(plain.text);
}

Literal Translator::write(Transportation const& transportation) {
    return write(rti_.getTransportationName(transportation));
}
#else
void Translator::read(Plain const& plain, Transportation& transportation) {
    transportation = rti_.getTransportationTypeHandle(plain.text);
}

Literal Translator::write(Transportation const& transportation) {
    return write(rti_.getTransportationTypeName(transportation));
}

Literal Translator::write(FederationExecutionMemberInformation const& member) {
    return tuple_literal({write(member.federateName), write(member.federateType)});
}
#endif
