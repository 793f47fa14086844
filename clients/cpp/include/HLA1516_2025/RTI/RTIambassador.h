// Written by clients/generate. Do not edit.
#pragma once

#include <RTI/Exception.h>
#include <RTI/SpecificConfig.h>
#include <RTI/Typedefs.h>
#include <RTI/auth/Credentials.h>

namespace rti1516_2025 {

class FederateAmbassador;
class LogicalTime;
class LogicalTimeFactory;
class LogicalTimeInterval;
class RangeBounds;
class RtiConfiguration;

/// The services that a federate calls. Any thread may call them.
class RTI_EXPORT RTIambassador {
protected:
    RTIambassador() noexcept;

public:
    virtual ~RTIambassador();

    /// Opens a session with the RTI.
    virtual ConfigurationResult connect(FederateAmbassador& federate, CallbackModel model) = 0;
    virtual ConfigurationResult connect(
        FederateAmbassador& federate,
        CallbackModel model,
        RtiConfiguration const& configuration) = 0;
    virtual ConfigurationResult connect(
        FederateAmbassador& federate,
        CallbackModel model,
        Credentials const& credentials) = 0;
    virtual ConfigurationResult connect(
        FederateAmbassador& federate,
        CallbackModel model,
        RtiConfiguration const& configuration,
        Credentials const& credentials) = 0;

    /// Ends the session. The federate must have resigned.
    virtual void disconnect() = 0;

    /// Creates a federation from FOM modules, with the standard MIM and `HLAfloat64Time` unless others are named.
    virtual void createFederationExecution(
        std::wstring const& federation,
        std::wstring const& module,
        std::wstring const& timeImplementation = L"") = 0;
    virtual void createFederationExecution(
        std::wstring const& federation,
        std::vector<std::wstring> const& modules,
        std::wstring const& timeImplementation = L"") = 0;
    virtual void createFederationExecutionWithMIM(
        std::wstring const& federation,
        std::vector<std::wstring> const& modules,
        std::wstring const& mim,
        std::wstring const& timeImplementation = L"") = 0;

    /// Destroys a federation that has no members.
    virtual void destroyFederationExecution(std::wstring const& federation) = 0;

    /// Asks for `reportFederationExecutions`.
    virtual void listFederationExecutions() = 0;

    /// Asks for `reportFederationExecutionMembers`.
    virtual void listFederationExecutionMembers(std::wstring const& federation) = 0;

    /// Joins a federation and adds any modules to its FOM. Without a name, the RTI picks one.
    virtual FederateHandle joinFederationExecution(
        std::wstring const& federateType,
        std::wstring const& federation,
        std::vector<std::wstring> const& modules = std::vector<std::wstring>()) = 0;
    virtual FederateHandle joinFederationExecution(
        std::wstring const& name,
        std::wstring const& federateType,
        std::wstring const& federation,
        std::vector<std::wstring> const& modules = std::vector<std::wstring>()) = 0;

    /// Leaves the federation.
    virtual void resignFederationExecution(ResignAction action) = 0;

    /// Announces a synchronization point to some federates, or to all.
    virtual void registerFederationSynchronizationPoint(std::wstring const& label, VariableLengthData const& tag) = 0;
    virtual void registerFederationSynchronizationPoint(
        std::wstring const& label,
        VariableLengthData const& tag,
        FederateHandleSet const& federates) = 0;

    /// Reports that this federate has reached a point.
    virtual void synchronizationPointAchieved(std::wstring const& label, bool successfully = true) = 0;

    /// Starts a save, now or at a logical time.
    virtual void requestFederationSave(std::wstring const& label) = 0;
    virtual void requestFederationSave(std::wstring const& label, LogicalTime const& time) = 0;

    /// Reports that this federate has started to save its state.
    virtual void federateSaveBegun() = 0;

    /// Reports that this federate has saved its state.
    virtual void federateSaveComplete() = 0;

    /// Reports that this federate could not save its state.
    virtual void federateSaveNotComplete() = 0;

    /// Ends the running save as failed.
    virtual void abortFederationSave() = 0;

    /// Asks for `federationSaveStatusResponse`.
    virtual void queryFederationSaveStatus() = 0;

    /// Starts to restore a save.
    virtual void requestFederationRestore(std::wstring const& label) = 0;

    /// Reports that this federate has restored its state.
    virtual void federateRestoreComplete() = 0;

    /// Reports that this federate could not restore its state.
    virtual void federateRestoreNotComplete() = 0;

    /// Ends the running restore as failed.
    virtual void abortFederationRestore() = 0;

    /// Asks for `federationRestoreStatusResponse`.
    virtual void queryFederationRestoreStatus() = 0;

    /// Declares attributes that this federate may own at a class.
    virtual void publishObjectClassAttributes(
        ObjectClassHandle const& classHandle,
        AttributeHandleSet const& attributes) = 0;

    /// Withdraws published attributes, or the whole class, and gives up their ownership.
    virtual void unpublishObjectClass(ObjectClassHandle const& classHandle) = 0;
    virtual void unpublishObjectClassAttributes(
        ObjectClassHandle const& classHandle,
        AttributeHandleSet const& attributes) = 0;

    /// Declares an interaction class that this federate may send.
    virtual void publishInteractionClass(InteractionClassHandle const& classHandle) = 0;

    /// Withdraws a published interaction class.
    virtual void unpublishInteractionClass(InteractionClassHandle const& classHandle) = 0;

    /// Declares interactions that this federate may direct at objects of a class.
    virtual void publishObjectClassDirectedInteractions(
        ObjectClassHandle const& classHandle,
        InteractionClassHandleSet const& interactions) = 0;

    /// Withdraws some directed interactions of a class, or all.
    virtual void unpublishObjectClassDirectedInteractions(ObjectClassHandle const& classHandle) = 0;
    virtual void unpublishObjectClassDirectedInteractions(
        ObjectClassHandle const& classHandle,
        InteractionClassHandleSet const& interactions) = 0;

    /// Asks for the objects of a class and these attributes' updates, at most at a named rate.
    virtual void subscribeObjectClassAttributes(
        ObjectClassHandle const& classHandle,
        AttributeHandleSet const& attributes,
        bool active = true,
        std::wstring const& rate = L"") = 0;

    /// Withdraws subscribed attributes, or the whole class.
    virtual void unsubscribeObjectClass(ObjectClassHandle const& classHandle) = 0;
    virtual void unsubscribeObjectClassAttributes(
        ObjectClassHandle const& classHandle,
        AttributeHandleSet const& attributes) = 0;

    /// Asks for the interactions of a class and its subclasses.
    virtual void subscribeInteractionClass(InteractionClassHandle const& classHandle, bool active = true) = 0;

    /// Withdraws a subscribed interaction class.
    virtual void unsubscribeInteractionClass(InteractionClassHandle const& classHandle) = 0;

    /// Asks for interactions directed at objects that this federate owns a part of or, universally, at all that it
    /// knows.
    virtual void subscribeObjectClassDirectedInteractions(
        ObjectClassHandle const& classHandle,
        InteractionClassHandleSet const& interactions,
        bool universally = false) = 0;

    /// Withdraws the subscription to some directed interactions of a class, or to all.
    virtual void unsubscribeObjectClassDirectedInteractions(ObjectClassHandle const& classHandle) = 0;
    virtual void unsubscribeObjectClassDirectedInteractions(
        ObjectClassHandle const& classHandle,
        InteractionClassHandleSet const& interactions) = 0;

    /// Asks for the right to register an object under a name. A callback answers.
    virtual void reserveObjectInstanceName(std::wstring const& name) = 0;

    /// Gives up a reserved name.
    virtual void releaseObjectInstanceName(std::wstring const& name) = 0;

    /// Asks for several names at once. A callback answers.
    virtual void reserveMultipleObjectInstanceNames(std::set<std::wstring> const& names) = 0;

    /// Gives up several reserved names.
    virtual void releaseMultipleObjectInstanceNames(std::set<std::wstring> const& names) = 0;

    /// Creates an object of a published class, under a reserved name or one that the RTI picks.
    virtual ObjectInstanceHandle registerObjectInstance(ObjectClassHandle const& classHandle) = 0;
    virtual ObjectInstanceHandle registerObjectInstance(
        ObjectClassHandle const& classHandle,
        std::wstring const& name) = 0;

    /// Sends new values of owned attributes.
    virtual void updateAttributeValues(
        ObjectInstanceHandle const& object,
        AttributeHandleValueMap const& values,
        VariableLengthData const& tag) = 0;
    virtual MessageRetractionHandle updateAttributeValues(
        ObjectInstanceHandle const& object,
        AttributeHandleValueMap const& values,
        VariableLengthData const& tag,
        LogicalTime const& time) = 0;

    /// Sends an interaction of a published class.
    virtual void sendInteraction(
        InteractionClassHandle const& classHandle,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag) = 0;
    virtual MessageRetractionHandle sendInteraction(
        InteractionClassHandle const& classHandle,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        LogicalTime const& time) = 0;

    /// Sends an interaction that is aimed at one object.
    virtual void sendDirectedInteraction(
        InteractionClassHandle const& classHandle,
        ObjectInstanceHandle const& object,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag) = 0;
    virtual MessageRetractionHandle sendDirectedInteraction(
        InteractionClassHandle const& classHandle,
        ObjectInstanceHandle const& object,
        ParameterHandleValueMap const& values,
        VariableLengthData const& tag,
        LogicalTime const& time) = 0;

    /// Deletes an object from the federation.
    virtual void deleteObjectInstance(ObjectInstanceHandle const& object, VariableLengthData const& tag) = 0;
    virtual MessageRetractionHandle deleteObjectInstance(
        ObjectInstanceHandle const& object,
        VariableLengthData const& tag,
        LogicalTime const& time) = 0;

    /// Forgets an object, so that it can be discovered anew.
    virtual void localDeleteObjectInstance(ObjectInstanceHandle const& object) = 0;

    /// Asks the owners of an object's attributes to send their values.
    virtual void requestAttributeValueUpdate(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) = 0;

    /// Asks for the values of every object of a class and its subclasses.
    virtual void requestAttributeValueUpdate(
        ObjectClassHandle const& classHandle,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) = 0;

    /// Changes how owned attributes of one object travel.
    virtual void requestAttributeTransportationTypeChange(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        TransportationTypeHandle const& transportation) = 0;

    /// Changes how attributes travel that this federate comes to own later.
    virtual void changeDefaultAttributeTransportationType(
        ObjectClassHandle const& classHandle,
        AttributeHandleSet const& attributes,
        TransportationTypeHandle const& transportation) = 0;

    /// Asks for `reportAttributeTransportationType`.
    virtual void queryAttributeTransportationType(
        ObjectInstanceHandle const& object,
        AttributeHandle const& attribute) = 0;

    /// Changes how this federate's interactions of a class travel.
    virtual void requestInteractionTransportationTypeChange(
        InteractionClassHandle const& classHandle,
        TransportationTypeHandle const& transportation) = 0;

    /// Asks for `reportInteractionTransportationType`.
    virtual void queryInteractionTransportationType(
        FederateHandle const& federate,
        InteractionClassHandle const& classHandle) = 0;

    /// Gives up attributes at once, with or without a taker.
    virtual void unconditionalAttributeOwnershipDivestiture(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) = 0;

    /// Offers attributes, and keeps them until a taker is confirmed.
    virtual void negotiatedAttributeOwnershipDivestiture(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) = 0;

    /// Hands offered attributes over to their taker.
    virtual void confirmDivestiture(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) = 0;

    /// Asks for attributes, and asks their owners to release them.
    virtual void attributeOwnershipAcquisition(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) = 0;

    /// Takes those of the attributes that are unowned or on offer.
    virtual void attributeOwnershipAcquisitionIfAvailable(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) = 0;

    /// Refuses to release attributes.
    virtual void attributeOwnershipReleaseDenied(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag) = 0;

    /// Gives up, and returns, those of the attributes that another federate wants.
    virtual void attributeOwnershipDivestitureIfWanted(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        VariableLengthData const& tag,
        AttributeHandleSet& result) = 0;

    /// Takes back an offer of attributes.
    virtual void cancelNegotiatedAttributeOwnershipDivestiture(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes) = 0;

    /// Takes back a request for attributes.
    virtual void cancelAttributeOwnershipAcquisition(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes) = 0;

    /// Asks who owns attributes. Callbacks answer.
    virtual void queryAttributeOwnership(ObjectInstanceHandle const& object, AttributeHandleSet const& attributes) = 0;

    /// Tells whether this federate owns an attribute.
    virtual bool isAttributeOwnedByFederate(ObjectInstanceHandle const& object, AttributeHandle const& attribute) = 0;

    /// Lets this federate send in timestamp order, at least `lookahead` ahead of its time.
    virtual void enableTimeRegulation(LogicalTimeInterval const& lookahead) = 0;

    /// Stops this federate from holding back the time of others.
    virtual void disableTimeRegulation() = 0;

    /// Lets this federate receive in timestamp order.
    virtual void enableTimeConstrained() = 0;

    /// Lets this federate advance freely and receive everything as it arrives.
    virtual void disableTimeConstrained() = 0;

    /// Asks to advance to a time, after every message up to and including it.
    virtual void timeAdvanceRequest(LogicalTime const& time) = 0;

    /// Asks to advance to a time, at which more messages may still be sent and received.
    virtual void timeAdvanceRequestAvailable(LogicalTime const& time) = 0;

    /// Asks to advance to the next timestamp-ordered message, or to a time if that comes first.
    virtual void nextMessageRequest(LogicalTime const& time) = 0;

    /// As `nextMessageRequest`, but more messages may follow at the granted time.
    virtual void nextMessageRequestAvailable(LogicalTime const& time) = 0;

    /// Takes every queued message now, and advances as far toward a time as is safe.
    virtual void flushQueueRequest(LogicalTime const& time) = 0;

    /// Lets receive-order messages reach this constrained federate between advances too.
    virtual void enableAsynchronousDelivery() = 0;

    /// Holds receive-order messages until this constrained federate advances.
    virtual void disableAsynchronousDelivery() = 0;

    /// Gives the greatest available logical time: the bound that the other regulators set.
    virtual bool queryGALT(LogicalTime& result) = 0;

    /// Gives this federate's logical time.
    virtual void queryLogicalTime(LogicalTime& result) = 0;

    /// Gives the least timestamp that this federate may yet receive.
    virtual bool queryLITS(LogicalTime& result) = 0;

    /// Changes the lookahead. A smaller one phases in as time advances.
    virtual void modifyLookahead(LogicalTimeInterval const& lookahead) = 0;

    /// Gives the lookahead now in force.
    virtual void queryLookahead(LogicalTimeInterval& result) = 0;

    /// Takes back a message that was sent in timestamp order.
    virtual void retract(MessageRetractionHandle const& retraction) = 0;

    /// Changes the preferred order of owned attributes of one object.
    virtual void changeAttributeOrderType(
        ObjectInstanceHandle const& object,
        AttributeHandleSet const& attributes,
        OrderType order) = 0;

    /// Changes the preferred order of attributes that this federate comes to own later.
    virtual void changeDefaultAttributeOrderType(
        ObjectClassHandle const& classHandle,
        AttributeHandleSet const& attributes,
        OrderType order) = 0;

    /// Changes the preferred order of this federate's interactions of a class.
    virtual void changeInteractionOrderType(InteractionClassHandle const& classHandle, OrderType order) = 0;

    /// Creates a region over some dimensions. Set and commit its ranges before use.
    virtual RegionHandle createRegion(DimensionHandleSet const& dimensions) = 0;

    /// Puts the ranges that were set into effect.
    virtual void commitRegionModifications(RegionHandleSet const& regions) = 0;

    /// Deletes a region that is not in use.
    virtual void deleteRegion(RegionHandle const& region) = 0;

    /// Creates an object whose attributes have update regions.
    virtual ObjectInstanceHandle registerObjectInstanceWithRegions(
        ObjectClassHandle const& classHandle,
        AttributeHandleSetRegionHandleSetPairVector const& regions) = 0;
    virtual ObjectInstanceHandle registerObjectInstanceWithRegions(
        ObjectClassHandle const& classHandle,
        AttributeHandleSetRegionHandleSetPairVector const& regions,
        std::wstring const& name) = 0;

    /// Adds update regions to attributes of an object.
    virtual void associateRegionsForUpdates(
        ObjectInstanceHandle const& object,
        AttributeHandleSetRegionHandleSetPairVector const& regions) = 0;

    /// Removes update regions from attributes of an object.
    virtual void unassociateRegionsForUpdates(
        ObjectInstanceHandle const& object,
        AttributeHandleSetRegionHandleSetPairVector const& regions) = 0;

    /// Subscribes to attributes whose update regions overlap these.
    virtual void subscribeObjectClassAttributesWithRegions(
        ObjectClassHandle const& classHandle,
        AttributeHandleSetRegionHandleSetPairVector const& regions,
        bool active = true,
        std::wstring const& rate = L"") = 0;

    /// Removes regions from the subscriptions to attributes.
    virtual void unsubscribeObjectClassAttributesWithRegions(
        ObjectClassHandle const& classHandle,
        AttributeHandleSetRegionHandleSetPairVector const& regions) = 0;

    /// Subscribes to interactions that are sent in regions overlapping these.
    virtual void subscribeInteractionClassWithRegions(
        InteractionClassHandle const& classHandle,
        RegionHandleSet const& regions,
        bool active = true) = 0;

    /// Removes regions from the subscription to an interaction class.
    virtual void unsubscribeInteractionClassWithRegions(
        InteractionClassHandle const& classHandle,
        RegionHandleSet const& regions) = 0;

    /// Sends an interaction to the subscribers whose regions overlap these.
    virtual void sendInteractionWithRegions(
        InteractionClassHandle const& classHandle,
        ParameterHandleValueMap const& values,
        RegionHandleSet const& regions,
        VariableLengthData const& tag) = 0;
    virtual MessageRetractionHandle sendInteractionWithRegions(
        InteractionClassHandle const& classHandle,
        ParameterHandleValueMap const& values,
        RegionHandleSet const& regions,
        VariableLengthData const& tag,
        LogicalTime const& time) = 0;

    /// Asks for the values of attributes whose update regions overlap these.
    virtual void requestAttributeValueUpdateWithRegions(
        ObjectClassHandle const& classHandle,
        AttributeHandleSetRegionHandleSetPairVector const& regions,
        VariableLengthData const& tag) = 0;

    /// Finds a member by its name.
    virtual FederateHandle getFederateHandle(std::wstring const& name) = 0;

    /// Gives a federate's name.
    virtual std::wstring getFederateName(FederateHandle const& federate) = 0;

    /// Finds an object class by its dotted name, with or without the root, or by its last name alone.
    virtual ObjectClassHandle getObjectClassHandle(std::wstring const& name) = 0;

    /// Gives an object class's full name.
    virtual std::wstring getObjectClassName(ObjectClassHandle const& classHandle) = 0;

    /// Gives the class at which this federate knows an object.
    virtual ObjectClassHandle getKnownObjectClassHandle(ObjectInstanceHandle const& object) = 0;

    /// Finds a known object by its name.
    virtual ObjectInstanceHandle getObjectInstanceHandle(std::wstring const& name) = 0;

    /// Gives a known object's name.
    virtual std::wstring getObjectInstanceName(ObjectInstanceHandle const& object) = 0;

    /// Finds an attribute of a class, inherited ones included.
    virtual AttributeHandle getAttributeHandle(ObjectClassHandle const& classHandle, std::wstring const& name) = 0;

    /// Gives an attribute's name.
    virtual std::wstring getAttributeName(ObjectClassHandle const& classHandle, AttributeHandle const& attribute) = 0;

    /// Gives a named update rate in hertz.
    virtual double getUpdateRateValue(std::wstring const& rate) = 0;

    /// Gives the rate in hertz to which an attribute is reduced for this federate, or 0.
    virtual double getUpdateRateValueForAttribute(
        ObjectInstanceHandle const& object,
        AttributeHandle const& attribute) = 0;

    /// Finds an interaction class by its dotted name, with or without the root, or by its last name alone.
    virtual InteractionClassHandle getInteractionClassHandle(std::wstring const& name) = 0;

    /// Gives an interaction class's full name.
    virtual std::wstring getInteractionClassName(InteractionClassHandle const& classHandle) = 0;

    /// Finds a parameter of a class, inherited ones included.
    virtual ParameterHandle getParameterHandle(InteractionClassHandle const& classHandle, std::wstring const& name) = 0;

    /// Gives a parameter's name.
    virtual std::wstring getParameterName(
        InteractionClassHandle const& classHandle,
        ParameterHandle const& parameter) = 0;

    /// Finds an order type by its name.
    virtual OrderType getOrderType(std::wstring const& name) = 0;

    /// Gives an order type's name.
    virtual std::wstring getOrderName(OrderType order) = 0;

    /// Finds a transportation type by its name.
    virtual TransportationTypeHandle getTransportationTypeHandle(std::wstring const& name) = 0;

    /// Gives a transportation type's name.
    virtual std::wstring getTransportationTypeName(TransportationTypeHandle const& transportation) = 0;

    /// Gives the dimensions that regions may have for an object class.
    virtual DimensionHandleSet getAvailableDimensionsForObjectClass(ObjectClassHandle const& classHandle) = 0;

    /// Gives the dimensions that regions may have for an interaction class.
    virtual DimensionHandleSet getAvailableDimensionsForInteractionClass(InteractionClassHandle const& classHandle) = 0;

    /// Finds a dimension by its name.
    virtual DimensionHandle getDimensionHandle(std::wstring const& name) = 0;

    /// Gives a dimension's name.
    virtual std::wstring getDimensionName(DimensionHandle const& dimension) = 0;

    /// Gives the end of a dimension's range.
    virtual unsigned long getDimensionUpperBound(DimensionHandle const& dimension) = 0;

    /// Gives a region's dimensions.
    virtual DimensionHandleSet getDimensionHandleSet(RegionHandle const& region) = 0;

    /// Gives a region's range in one dimension.
    virtual RangeBounds getRangeBounds(RegionHandle const& region, DimensionHandle const& dimension) = 0;

    /// Sets a region's range in one dimension, to take effect at the next commit.
    virtual void setRangeBounds(
        RegionHandle const& region,
        DimensionHandle const& dimension,
        RangeBounds const& bounds) = 0;

    /// Gives a service group's point in the MOM's dimension.
    virtual unsigned long normalizeServiceGroup(ServiceGroup group) = 0;

    /// Gives a federate's point in the MOM's dimension.
    virtual unsigned long normalizeFederateHandle(FederateHandle const& federate) = 0;

    /// Gives an object class's point in the MOM's dimension.
    virtual unsigned long normalizeObjectClassHandle(ObjectClassHandle const& classHandle) = 0;

    /// Gives an interaction class's point in the MOM's dimension.
    virtual unsigned long normalizeInteractionClassHandle(InteractionClassHandle const& classHandle) = 0;

    /// Gives an object's point in the MOM's dimension.
    virtual unsigned long normalizeObjectInstanceHandle(ObjectInstanceHandle const& object) = 0;

    /// Tells whether this federate is told when to start and stop registering objects.
    virtual bool getObjectClassRelevanceAdvisorySwitch() const = 0;

    /// Sets whether this federate is told when to start and stop registering objects.
    virtual void setObjectClassRelevanceAdvisorySwitch(bool value) = 0;

    /// Tells whether this federate is told when to turn updates on and off.
    virtual bool getAttributeRelevanceAdvisorySwitch() const = 0;

    /// Sets whether this federate is told when to turn updates on and off.
    virtual void setAttributeRelevanceAdvisorySwitch(bool value) = 0;

    /// Tells whether this federate is told when attributes enter and leave its scope.
    virtual bool getAttributeScopeAdvisorySwitch() const = 0;

    /// Sets whether this federate is told when attributes enter and leave its scope.
    virtual void setAttributeScopeAdvisorySwitch(bool value) = 0;

    /// Tells whether this federate is told when to turn interactions on and off.
    virtual bool getInteractionRelevanceAdvisorySwitch() const = 0;

    /// Sets whether this federate is told when to turn interactions on and off.
    virtual void setInteractionRelevanceAdvisorySwitch(bool value) = 0;

    /// Tells whether messages reach this federate with the regions that they were sent in.
    virtual bool getConveyRegionDesignatorSetsSwitch() const = 0;

    /// Sets whether messages reach this federate with the regions that they were sent in.
    virtual void setConveyRegionDesignatorSetsSwitch(bool value) = 0;

    /// Gives the action with which the RTI resigns this federate if it is lost.
    virtual ResignAction getAutomaticResignDirective() = 0;

    /// Sets the action with which the RTI resigns this federate if it is lost.
    virtual void setAutomaticResignDirective(ResignAction value) = 0;

    /// Tells whether the MOM reports this federate's calls and callbacks.
    virtual bool getServiceReportingSwitch() const = 0;

    /// Sets whether the MOM reports this federate's calls and callbacks.
    virtual void setServiceReportingSwitch(bool value) = 0;

    /// Tells whether the MOM reports this federate's exceptions.
    virtual bool getExceptionReportingSwitch() const = 0;

    /// Sets whether the MOM reports this federate's exceptions.
    virtual void setExceptionReportingSwitch(bool value) = 0;

    /// Tells whether this federate's service reports go to a file.
    virtual bool getSendServiceReportsToFileSwitch() const = 0;

    /// Sets whether this federate's service reports go to a file.
    virtual void setSendServiceReportsToFileSwitch(bool value) = 0;

    /// Tells whether each discovery asks the owners for values.
    virtual bool getAutoProvideSwitch() const = 0;

    /// Tells whether subscriptions are judged again at delivery.
    virtual bool getDelaySubscriptionEvaluationSwitch() const = 0;

    /// Tells whether advisories are judged at the known class.
    virtual bool getAdvisoriesUseKnownClassSwitch() const = 0;

    /// Tells whether regions may match more widely than they overlap.
    virtual bool getAllowRelaxedDDMSwitch() const = 0;

    /// Tells whether a constrained federate advances while nobody regulates.
    virtual bool getNonRegulatedGrantSwitch() const = 0;

    /// Runs one callback, waiting this long for it. Returns whether more are waiting.
    virtual bool evokeCallback(double seconds) = 0;

    /// Runs callbacks for at least the first time and at most the second. Returns whether more are waiting.
    virtual bool evokeMultipleCallbacks(double atLeastSeconds, double atMostSeconds) = 0;

    /// Lets callbacks run, which is the default.
    virtual void enableCallbacks() = 0;

    /// Holds callbacks back until enableCallbacks.
    virtual void disableCallbacks() = 0;

    /// Returns a factory for the joined federation's time type.
    virtual RTI_UNIQUE_PTR<LogicalTimeFactory> getTimeFactory() const = 0;

    /// Returns the handle that these bytes encode, such as a value from the MOM.
    virtual FederateHandle decodeFederateHandle(VariableLengthData const& encoded) const = 0;
    virtual ObjectClassHandle decodeObjectClassHandle(VariableLengthData const& encoded) const = 0;
    virtual InteractionClassHandle decodeInteractionClassHandle(VariableLengthData const& encoded) const = 0;
    virtual ObjectInstanceHandle decodeObjectInstanceHandle(VariableLengthData const& encoded) const = 0;
    virtual AttributeHandle decodeAttributeHandle(VariableLengthData const& encoded) const = 0;
    virtual ParameterHandle decodeParameterHandle(VariableLengthData const& encoded) const = 0;
    virtual DimensionHandle decodeDimensionHandle(VariableLengthData const& encoded) const = 0;
    virtual MessageRetractionHandle decodeMessageRetractionHandle(VariableLengthData const& encoded) const = 0;
    virtual RegionHandle decodeRegionHandle(VariableLengthData const& encoded) const = 0;
};

} // namespace rti1516_2025
