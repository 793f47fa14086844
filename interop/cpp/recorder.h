// A federate ambassador that keeps each callback as a literal: its name and its arguments.
#pragma once

#include "translator.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

class Recorder final : public FederateAmbassador {
public:
    Recorder(Rti& rti, Lookups& lookups) : rti_(rti), lookups_(lookups) {}

    // Takes the callbacks that have come, after waiting this long at most for the first.
    Literals take(std::chrono::duration<double> wait) {
        std::unique_lock lock(mutex_);
        arrived_.wait_for(lock, wait, [this] { return !callbacks_.empty(); });
        return std::exchange(callbacks_, {});
    }

private:
    using Attributes = AttributeHandleSet const&;
    using Bytes = VariableLengthData const&;
    using Object = In<ObjectInstanceHandle>;
    using Text = std::wstring const&;
    using Time = LogicalTime const&;

    void connectionLost(Text cause) override { record(__func__, cause); }
    void reportFederationExecutions(FederationExecutionInformationVector const& federations) override {
        record(__func__, federations);
    }
    void synchronizationPointRegistrationSucceeded(Text label) override { record(__func__, label); }
    void synchronizationPointRegistrationFailed(Text label, SynchronizationPointFailureReason reason) override {
        record(__func__, label, reason);
    }
    void announceSynchronizationPoint(Text label, Bytes tag) override { record(__func__, label, tag); }
    void federationSynchronized(Text label, FederateHandleSet const& failed) override {
        record(__func__, label, failed);
    }
    void initiateFederateSave(Text label) override { record(__func__, label); }
    void initiateFederateSave(Text label, Time time) override { record(__func__, label, time); }
    void federationSaved() override { record(__func__); }
    void federationNotSaved(SaveFailureReason reason) override { record(__func__, reason); }
    void federationSaveStatusResponse(FederateHandleSaveStatusPairVector const& statuses) override {
        record(__func__, statuses);
    }
    void requestFederationRestoreSucceeded(Text label) override { record(__func__, label); }
    void requestFederationRestoreFailed(Text label) override { record(__func__, label); }
    void federationRestoreBegun() override { record(__func__); }
    void initiateFederateRestore(Text label, Text name, In<FederateHandle> federate) override {
        record(__func__, label, name, federate);
    }
    void federationRestored() override { record(__func__); }
    void federationNotRestored(RestoreFailureReason reason) override { record(__func__, reason); }
    void federationRestoreStatusResponse(FederateRestoreStatusVector const& statuses) override {
        record(__func__, statuses);
    }
    void startRegistrationForObjectClass(In<ObjectClassHandle> object_class) override {
        record(__func__, object_class);
    }
    void stopRegistrationForObjectClass(In<ObjectClassHandle> object_class) override { record(__func__, object_class); }
    void turnInteractionsOn(In<InteractionClassHandle> interaction) override { record(__func__, interaction); }
    void turnInteractionsOff(In<InteractionClassHandle> interaction) override { record(__func__, interaction); }
    void objectInstanceNameReservationSucceeded(Text name) override { record(__func__, name); }
    void objectInstanceNameReservationFailed(Text name) override { record(__func__, name); }
    void multipleObjectInstanceNameReservationSucceeded(std::set<std::wstring> const& names) override {
        record(__func__, names);
    }
    void multipleObjectInstanceNameReservationFailed(std::set<std::wstring> const& names) override {
        record(__func__, names);
    }
    void discoverObjectInstance(Object object, In<ObjectClassHandle> object_class, Text name,
                                In<FederateHandle> federate) override {
        record(__func__, object, object_class, name, federate);
    }
    void attributesInScope(Object object, Attributes attributes) override { record(__func__, object, attributes); }
    void attributesOutOfScope(Object object, Attributes attributes) override { record(__func__, object, attributes); }
    void provideAttributeValueUpdate(Object object, Attributes attributes, Bytes tag) override {
        record(__func__, object, attributes, tag);
    }
    void turnUpdatesOnForObjectInstance(Object object, Attributes attributes) override {
        record(__func__, object, attributes);
    }
    void turnUpdatesOnForObjectInstance(Object object, Attributes attributes, Text rate) override {
        record(__func__, object, attributes, rate);
    }
    void turnUpdatesOffForObjectInstance(Object object, Attributes attributes) override {
        record(__func__, object, attributes);
    }
    void confirmAttributeTransportationTypeChange(Object object, In<AttributeHandleSet> attributes,
                                                  In<Transportation> type) override {
        record(__func__, object, attributes, type);
    }
    void reportAttributeTransportationType(Object object, In<AttributeHandle> attribute,
                                           In<Transportation> type) override {
        record(__func__, object, attribute, type);
    }
    void confirmInteractionTransportationTypeChange(In<InteractionClassHandle> interaction,
                                                    In<Transportation> type) override {
        record(__func__, interaction, type);
    }
    void reportInteractionTransportationType(In<FederateHandle> federate, In<InteractionClassHandle> interaction,
                                             In<Transportation> type) override {
        record(__func__, federate, interaction, type);
    }
    void requestAttributeOwnershipAssumption(Object object, Attributes attributes, Bytes tag) override {
        record(__func__, object, attributes, tag);
    }
    void attributeOwnershipAcquisitionNotification(Object object, Attributes attributes, Bytes tag) override {
        record(__func__, object, attributes, tag);
    }
    void requestAttributeOwnershipRelease(Object object, Attributes attributes, Bytes tag) override {
        record(__func__, object, attributes, tag);
    }
    void confirmAttributeOwnershipAcquisitionCancellation(Object object, Attributes attributes) override {
        record(__func__, object, attributes);
    }
    void timeRegulationEnabled(Time time) override { record(__func__, time); }
    void timeConstrainedEnabled(Time time) override { record(__func__, time); }
    void timeAdvanceGrant(Time time) override { record(__func__, time); }
    void requestRetraction(In<MessageRetractionHandle> retraction) override { record(__func__, retraction); }
#if EDITION == 2010
    void discoverObjectInstance(Object object, In<ObjectClassHandle> object_class, Text name) override {
        record(__func__, object, object_class, name);
    }
    void reflectAttributeValues(Object object, AttributeHandleValueMap const& values, Bytes tag, OrderType sent,
                                In<Transportation> type, SupplementalReflectInfo more) override {
        record(__func__, object, values, tag, sent, type, more);
    }
    void reflectAttributeValues(Object object, AttributeHandleValueMap const& values, Bytes tag, OrderType sent,
                                In<Transportation> type, Time time, OrderType received,
                                SupplementalReflectInfo more) override {
        record(__func__, object, values, tag, sent, type, time, received, more);
    }
    void reflectAttributeValues(Object object, AttributeHandleValueMap const& values, Bytes tag, OrderType sent,
                                In<Transportation> type, Time time, OrderType received,
                                In<MessageRetractionHandle> retraction, SupplementalReflectInfo more) override {
        record(__func__, object, values, tag, sent, type, time, received, retraction, more);
    }
    void receiveInteraction(In<InteractionClassHandle> interaction, ParameterHandleValueMap const& values, Bytes tag,
                            OrderType sent, In<Transportation> type, SupplementalReceiveInfo more) override {
        record(__func__, interaction, values, tag, sent, type, more);
    }
    void receiveInteraction(In<InteractionClassHandle> interaction, ParameterHandleValueMap const& values, Bytes tag,
                            OrderType sent, In<Transportation> type, Time time, OrderType received,
                            SupplementalReceiveInfo more) override {
        record(__func__, interaction, values, tag, sent, type, time, received, more);
    }
    void receiveInteraction(In<InteractionClassHandle> interaction, ParameterHandleValueMap const& values, Bytes tag,
                            OrderType sent, In<Transportation> type, Time time, OrderType received,
                            In<MessageRetractionHandle> retraction, SupplementalReceiveInfo more) override {
        record(__func__, interaction, values, tag, sent, type, time, received, retraction, more);
    }
    void removeObjectInstance(Object object, Bytes tag, OrderType sent, SupplementalRemoveInfo more) override {
        record(__func__, object, tag, sent, more);
    }
    void removeObjectInstance(Object object, Bytes tag, OrderType sent, Time time, OrderType received,
                              SupplementalRemoveInfo more) override {
        record(__func__, object, tag, sent, time, received, more);
    }
    void removeObjectInstance(Object object, Bytes tag, OrderType sent, Time time, OrderType received,
                              In<MessageRetractionHandle> retraction, SupplementalRemoveInfo more) override {
        record(__func__, object, tag, sent, time, received, retraction, more);
    }
    void requestDivestitureConfirmation(Object object, Attributes attributes) override {
        record(__func__, object, attributes);
    }
    void attributeOwnershipUnavailable(Object object, Attributes attributes) override {
        record(__func__, object, attributes);
    }
    void informAttributeOwnership(Object object, In<AttributeHandle> attribute, In<FederateHandle> federate) override {
        record(__func__, object, attribute, federate);
    }
    void attributeIsNotOwned(Object object, In<AttributeHandle> attribute) override {
        record(__func__, object, attribute);
    }
    void attributeIsOwnedByRTI(Object object, In<AttributeHandle> attribute) override {
        record(__func__, object, attribute);
    }
#else
    void reportFederationExecutionMembers(Text federation,
                                          FederationExecutionMemberInformationVector const& members) override {
        record(__func__, federation, members);
    }
    void reportFederationExecutionDoesNotExist(Text federation) override { record(__func__, federation); }
    void federateResigned(Text cause) override { record(__func__, cause); }
    void reflectAttributeValues(Object object, AttributeHandleValueMap const& values, Bytes tag,
                                In<Transportation> type, In<FederateHandle> federate,
                                RegionHandleSet const* regions) override {
        record(__func__, object, values, tag, type, federate, regions);
    }
    void reflectAttributeValues(Object object, AttributeHandleValueMap const& values, Bytes tag,
                                In<Transportation> type, In<FederateHandle> federate, RegionHandleSet const* regions,
                                Time time, OrderType sent, OrderType received,
                                MessageRetractionHandle const* retraction) override {
        record(__func__, object, values, tag, type, federate, regions, time, sent, received, retraction);
    }
    void receiveInteraction(In<InteractionClassHandle> interaction, ParameterHandleValueMap const& values, Bytes tag,
                            In<Transportation> type, In<FederateHandle> federate,
                            RegionHandleSet const* regions) override {
        record(__func__, interaction, values, tag, type, federate, regions);
    }
    void receiveInteraction(In<InteractionClassHandle> interaction, ParameterHandleValueMap const& values, Bytes tag,
                            In<Transportation> type, In<FederateHandle> federate, RegionHandleSet const* regions,
                            Time time, OrderType sent, OrderType received,
                            MessageRetractionHandle const* retraction) override {
        record(__func__, interaction, values, tag, type, federate, regions, time, sent, received, retraction);
    }
    void receiveDirectedInteraction(In<InteractionClassHandle> interaction, Object object,
                                    ParameterHandleValueMap const& values, Bytes tag, In<Transportation> type,
                                    In<FederateHandle> federate) override {
        record(__func__, interaction, object, values, tag, type, federate);
    }
    void receiveDirectedInteraction(In<InteractionClassHandle> interaction, Object object,
                                    ParameterHandleValueMap const& values, Bytes tag, In<Transportation> type,
                                    In<FederateHandle> federate, Time time, OrderType sent, OrderType received,
                                    MessageRetractionHandle const* retraction) override {
        record(__func__, interaction, object, values, tag, type, federate, time, sent, received, retraction);
    }
    void removeObjectInstance(Object object, Bytes tag, In<FederateHandle> federate) override {
        record(__func__, object, tag, federate);
    }
    void removeObjectInstance(Object object, Bytes tag, In<FederateHandle> federate, Time time, OrderType sent,
                              OrderType received, MessageRetractionHandle const* retraction) override {
        record(__func__, object, tag, federate, time, sent, received, retraction);
    }
    void requestDivestitureConfirmation(Object object, Attributes attributes, Bytes tag) override {
        record(__func__, object, attributes, tag);
    }
    void attributeOwnershipUnavailable(Object object, Attributes attributes, Bytes tag) override {
        record(__func__, object, attributes, tag);
    }
    void informAttributeOwnership(Object object, Attributes attributes, In<FederateHandle> federate) override {
        record(__func__, object, attributes, federate);
    }
    void attributeIsNotOwned(Object object, Attributes attributes) override { record(__func__, object, attributes); }
    void attributeIsOwnedByRTI(Object object, Attributes attributes) override { record(__func__, object, attributes); }
    void flushQueueGrant(Time time, Time optimistic) override { record(__func__, time, optimistic); }
#endif

    template <class... Arguments> void record(char const* name, Arguments const&... arguments) {
        Translator translator(rti_, lookups_);
        Literals shown;
        try {
            (show(translator, shown, arguments), ...);
            keep(name, shown);
        } catch (Exception const& exception) {
            // The library would only print it.
            keep(std::string("unreadable ") + name, {text_literal(exception.what())});
        }
    }

    template <class T> static void show(Translator& translator, Literals& shown, T const& argument) {
#if EDITION == 2010
        // The 2010 API packs the producer and the regions into one argument.
        constexpr bool has_regions =
            std::is_same_v<T, SupplementalReflectInfo> || std::is_same_v<T, SupplementalReceiveInfo>;
        if constexpr (has_regions || std::is_same_v<T, SupplementalRemoveInfo>) {
            shown.push_back(translator.write(argument.hasProducingFederate ? &argument.producingFederate : nullptr));
            if constexpr (has_regions) {
                shown.push_back(translator.write(argument.hasSentRegions ? &argument.sentRegions : nullptr));
            }
        } else
#endif
        {
            shown.push_back(translator.write(argument));
        }
    }

    void keep(std::string const& name, Literals const& arguments) {
        std::lock_guard const lock(mutex_);
        callbacks_.push_back(tuple_literal({ascii_literal(name), tuple_literal(arguments)}));
        arrived_.notify_one();
    }

    Rti& rti_;
    Lookups& lookups_;
    std::mutex mutex_;
    std::condition_variable arrived_;
    Literals callbacks_;
};
