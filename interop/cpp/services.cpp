#include "services.h"

#include <functional>
#include <stdexcept>
#include <utility>

namespace {

using Arguments = std::vector<Plain>;

struct Service {
    std::string name;
    std::size_t argument_count;
    std::function<Literal(Rti&, Translator&, Arguments const&)> call;
};

// Calls a method in its constructor, because only braces evaluate arguments from left to right.
struct Call {
    template <class Method, class... Values> Call(Rti& rti, Translator& translator, Method method, Values&&... values) {
        if constexpr (std::is_void_v<decltype((rti.*method)(values...))>) {
            (rti.*method)(values...);
        } else {
            result = translator.write((rti.*method)(values...));
        }
    }

    Literal result = none;
};

template <class... Parameters, class Method> Service service_taking(char const* name, Method method) {
    return {name, sizeof...(Parameters), [method](Rti& rti, Translator& translator, Arguments const& arguments) {
                [[maybe_unused]] auto next = arguments.begin();
                return Call{rti, translator, method, translator.read<std::decay_t<Parameters>>(*next++)...}.result;
            }};
}

template <class Result, class... Parameters> Service service(char const* name, Result (Rti::*method)(Parameters...)) {
    return service_taking<Parameters...>(name, method);
}

template <class Result, class... Parameters>
Service service(char const* name, Result (Rti::*method)(Parameters...) const) {
    return service_taking<Parameters...>(name, method);
}

// Each picks the overload that has that many parameters.
template <class R, class A> auto of1(R (Rti::*method)(A)) { return method; }
template <class R, class A, class B> auto of2(R (Rti::*method)(A, B)) { return method; }
template <class R, class A, class B, class C> auto of3(R (Rti::*method)(A, B, C)) { return method; }
template <class R, class A, class B, class C, class D> auto of4(R (Rti::*method)(A, B, C, D)) { return method; }
template <class R, class A, class B, class C, class D, class E> auto of5(R (Rti::*method)(A, B, C, D, E)) {
    return method;
}

#define SERVICE(name) service(#name, &Rti::name)
#define OVERLOAD(name, count) service(#name, of##count(&Rti::name))

// The services from here to the table give their result through a reference.
template <bool (Rti::*query)(LogicalTime&)>
Literal query_bound(Rti& rti, Translator& /*translator*/, Arguments const& /*arguments*/) {
    auto const time = rti.getTimeFactory()->makeInitial();
    return (rti.*query)(*time) ? Translator::write(*time) : none;
}

Literal query_time(Rti& rti, Translator& /*translator*/, Arguments const& /*arguments*/) {
    auto const time = rti.getTimeFactory()->makeInitial();
    rti.queryLogicalTime(*time);
    return Translator::write(*time);
}

Literal query_lookahead(Rti& rti, Translator& /*translator*/, Arguments const& /*arguments*/) {
    auto const lookahead = rti.getTimeFactory()->makeZero();
    rti.queryLookahead(*lookahead);
    return Translator::write(*lookahead);
}

Literal divest_if_wanted(Rti& rti, Translator& translator, Arguments const& arguments) {
    auto const object = translator.read<ObjectInstanceHandle>(arguments[0]);
    auto const attributes = translator.read<AttributeHandleSet>(arguments[1]);
    AttributeHandleSet divested;
#if EDITION == 2010
    rti.attributeOwnershipDivestitureIfWanted(object, attributes, divested);
#else
    rti.attributeOwnershipDivestitureIfWanted(object, attributes, translator.read<VariableLengthData>(arguments[2]),
                                              divested);
#endif
    return translator.write(divested);
}

std::vector<Service> all_services() {
    using Modules = std::vector<std::wstring>;
    return {
        service("createFederationExecution",
                of3<void, std::wstring const&, Modules const&>(&Rti::createFederationExecution)),
            service("requestObjectClassAttributeValueUpdate",
                    of3<void, In<ObjectClassHandle>>(&Rti::requestAttributeValueUpdate)),
            service("requestObjectInstanceAttributeValueUpdate",
                    of3<void, In<ObjectInstanceHandle>>(&Rti::requestAttributeValueUpdate)),
            {"attributeOwnershipDivestitureIfWanted", EDITION == 2010 ? 2 : 3, divest_if_wanted},
            {"queryGALT", 0, query_bound<&Rti::queryGALT>}, {"queryLITS", 0, query_bound<&Rti::queryLITS>},
            {"queryLogicalTime", 0, query_time}, {"queryLookahead", 0, query_lookahead},
            // Federation management
            SERVICE(disconnect), SERVICE(createFederationExecutionWithMIM), SERVICE(destroyFederationExecution),
            SERVICE(listFederationExecutions), OVERLOAD(joinFederationExecution, 3),
            OVERLOAD(joinFederationExecution, 4), SERVICE(resignFederationExecution),
            OVERLOAD(registerFederationSynchronizationPoint, 2), OVERLOAD(registerFederationSynchronizationPoint, 3),
            SERVICE(synchronizationPointAchieved), OVERLOAD(requestFederationSave, 1),
            OVERLOAD(requestFederationSave, 2), SERVICE(federateSaveBegun), SERVICE(federateSaveComplete),
            SERVICE(federateSaveNotComplete), SERVICE(abortFederationSave), SERVICE(queryFederationSaveStatus),
            SERVICE(requestFederationRestore), SERVICE(federateRestoreComplete), SERVICE(federateRestoreNotComplete),
            SERVICE(abortFederationRestore), SERVICE(queryFederationRestoreStatus),
            // Declaration management
            SERVICE(publishObjectClassAttributes), SERVICE(unpublishObjectClass),
            SERVICE(unpublishObjectClassAttributes), SERVICE(publishInteractionClass),
            SERVICE(unpublishInteractionClass), SERVICE(subscribeObjectClassAttributes),
            SERVICE(unsubscribeObjectClass), SERVICE(unsubscribeObjectClassAttributes),
            SERVICE(subscribeInteractionClass), SERVICE(unsubscribeInteractionClass),
            // Object management
            SERVICE(reserveObjectInstanceName), SERVICE(releaseObjectInstanceName), OVERLOAD(registerObjectInstance, 1),
            OVERLOAD(registerObjectInstance, 2), OVERLOAD(updateAttributeValues, 3), OVERLOAD(updateAttributeValues, 4),
            OVERLOAD(sendInteraction, 3), OVERLOAD(sendInteraction, 4), OVERLOAD(deleteObjectInstance, 2),
            OVERLOAD(deleteObjectInstance, 3), SERVICE(localDeleteObjectInstance),
            SERVICE(requestAttributeTransportationTypeChange), SERVICE(queryAttributeTransportationType),
            SERVICE(requestInteractionTransportationTypeChange), SERVICE(queryInteractionTransportationType),
            // Ownership management
            SERVICE(unconditionalAttributeOwnershipDivestiture), SERVICE(negotiatedAttributeOwnershipDivestiture),
            SERVICE(confirmDivestiture), SERVICE(attributeOwnershipAcquisition),
            SERVICE(attributeOwnershipAcquisitionIfAvailable), SERVICE(attributeOwnershipReleaseDenied),
            SERVICE(cancelNegotiatedAttributeOwnershipDivestiture), SERVICE(cancelAttributeOwnershipAcquisition),
            SERVICE(queryAttributeOwnership), SERVICE(isAttributeOwnedByFederate),
            // Time management
            SERVICE(enableTimeRegulation), SERVICE(disableTimeRegulation), SERVICE(enableTimeConstrained),
            SERVICE(disableTimeConstrained), SERVICE(timeAdvanceRequest), SERVICE(timeAdvanceRequestAvailable),
            SERVICE(nextMessageRequest), SERVICE(nextMessageRequestAvailable), SERVICE(flushQueueRequest),
            SERVICE(enableAsynchronousDelivery), SERVICE(disableAsynchronousDelivery), SERVICE(modifyLookahead),
            SERVICE(retract), SERVICE(changeAttributeOrderType), SERVICE(changeInteractionOrderType),
            // Data distribution management
            SERVICE(createRegion), SERVICE(commitRegionModifications), SERVICE(deleteRegion),
            OVERLOAD(registerObjectInstanceWithRegions, 2), OVERLOAD(registerObjectInstanceWithRegions, 3),
            SERVICE(associateRegionsForUpdates), SERVICE(unassociateRegionsForUpdates),
            SERVICE(subscribeObjectClassAttributesWithRegions), SERVICE(unsubscribeObjectClassAttributesWithRegions),
            SERVICE(subscribeInteractionClassWithRegions), SERVICE(unsubscribeInteractionClassWithRegions),
            OVERLOAD(sendInteractionWithRegions, 4), OVERLOAD(sendInteractionWithRegions, 5),
            SERVICE(requestAttributeValueUpdateWithRegions),
            // Support services
            SERVICE(getAutomaticResignDirective), SERVICE(setAutomaticResignDirective), SERVICE(getFederateHandle),
            SERVICE(getFederateName), SERVICE(getObjectClassHandle), SERVICE(getObjectClassName),
            SERVICE(getKnownObjectClassHandle), SERVICE(getObjectInstanceHandle), SERVICE(getObjectInstanceName),
            SERVICE(getAttributeHandle), SERVICE(getAttributeName), SERVICE(getUpdateRateValue),
            SERVICE(getUpdateRateValueForAttribute), SERVICE(getInteractionClassHandle),
            SERVICE(getInteractionClassName), SERVICE(getParameterHandle), SERVICE(getParameterName),
            SERVICE(getOrderType), SERVICE(getOrderName), SERVICE(getAvailableDimensionsForInteractionClass),
            SERVICE(getDimensionHandle), SERVICE(getDimensionName), SERVICE(getDimensionUpperBound),
            SERVICE(getDimensionHandleSet), SERVICE(getRangeBounds), SERVICE(setRangeBounds),
            SERVICE(normalizeFederateHandle), SERVICE(normalizeServiceGroup), SERVICE(enableCallbacks),
            SERVICE(disableCallbacks),
#if EDITION == 2010
            SERVICE(reserveMultipleObjectInstanceName), SERVICE(releaseMultipleObjectInstanceName),
            SERVICE(getTransportationType), SERVICE(getTransportationName),
            SERVICE(getAvailableDimensionsForClassAttribute), SERVICE(enableObjectClassRelevanceAdvisorySwitch),
            SERVICE(disableObjectClassRelevanceAdvisorySwitch), SERVICE(enableAttributeRelevanceAdvisorySwitch),
            SERVICE(disableAttributeRelevanceAdvisorySwitch), SERVICE(enableAttributeScopeAdvisorySwitch),
            SERVICE(disableAttributeScopeAdvisorySwitch), SERVICE(enableInteractionRelevanceAdvisorySwitch),
            SERVICE(disableInteractionRelevanceAdvisorySwitch),
#else
            SERVICE(listFederationExecutionMembers), SERVICE(publishObjectClassDirectedInteractions),
            OVERLOAD(unpublishObjectClassDirectedInteractions, 1),
            OVERLOAD(unpublishObjectClassDirectedInteractions, 2), SERVICE(subscribeObjectClassDirectedInteractions),
            OVERLOAD(unsubscribeObjectClassDirectedInteractions, 1),
            OVERLOAD(unsubscribeObjectClassDirectedInteractions, 2), SERVICE(reserveMultipleObjectInstanceNames),
            SERVICE(releaseMultipleObjectInstanceNames), OVERLOAD(sendDirectedInteraction, 4),
            OVERLOAD(sendDirectedInteraction, 5), SERVICE(getTransportationTypeHandle),
            SERVICE(getTransportationTypeName), SERVICE(getAvailableDimensionsForObjectClass),
            SERVICE(changeDefaultAttributeTransportationType), SERVICE(changeDefaultAttributeOrderType),
            SERVICE(normalizeObjectClassHandle), SERVICE(normalizeInteractionClassHandle),
            SERVICE(normalizeObjectInstanceHandle), SERVICE(getObjectClassRelevanceAdvisorySwitch),
            SERVICE(setObjectClassRelevanceAdvisorySwitch), SERVICE(getAttributeRelevanceAdvisorySwitch),
            SERVICE(setAttributeRelevanceAdvisorySwitch), SERVICE(getAttributeScopeAdvisorySwitch),
            SERVICE(setAttributeScopeAdvisorySwitch), SERVICE(getInteractionRelevanceAdvisorySwitch),
            SERVICE(setInteractionRelevanceAdvisorySwitch), SERVICE(getConveyRegionDesignatorSetsSwitch),
            SERVICE(setConveyRegionDesignatorSetsSwitch), SERVICE(getServiceReportingSwitch),
            SERVICE(setServiceReportingSwitch), SERVICE(getExceptionReportingSwitch),
            SERVICE(setExceptionReportingSwitch), SERVICE(getSendServiceReportsToFileSwitch),
            SERVICE(setSendServiceReportsToFileSwitch), SERVICE(getAutoProvideSwitch),
            SERVICE(getDelaySubscriptionEvaluationSwitch), SERVICE(getAdvisoriesUseKnownClassSwitch),
            SERVICE(getAllowRelaxedDDMSwitch), SERVICE(getNonRegulatedGrantSwitch),
#endif
    };
}

} // namespace

Literal call_service(Rti& rti, Translator& translator, std::wstring const& name, Arguments const& arguments) {
    static std::vector<Service> const services = all_services();
    std::string const ascii(name.begin(), name.end());
    for (Service const& service : services) {
        if (service.name == ascii && service.argument_count == arguments.size()) {
            return service.call(rti, translator, arguments);
        }
    }
    throw std::invalid_argument("no method " + ascii + " takes " + std::to_string(arguments.size()) + " arguments");
}
