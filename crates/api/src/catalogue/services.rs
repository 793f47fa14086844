//! Every service that a federate can call. The module above explains the notation.

/// Hands the table of services to the macro `$consumer`.
#[doc(hidden)]
#[macro_export]
macro_rules! with_services { ($consumer:ident) => { $consumer! {
    FederationManagement {
        /// Opens a session with the RTI.
        Connect(configuration: Option<RtiConfiguration>, credentials: Option<Credentials>) -> ConfigurationResult {
            needs Nothing throws [
                Unauthorized, ConnectionFailed, UnsupportedCallbackModel, AlreadyConnected,
                CallNotAllowedFromWithinCallback, InvalidCredentials, InvalidLocalSettingsDesignator,
            ]
            wire 1()
            wire 2(credentials)
            wire 3(configuration)
            wire 4(configuration, credentials)
        }

        /// Ends the session. The federate must have resigned.
        Disconnect() -> () {
            needs Nothing throws [FederateIsExecutionMember, CallNotAllowedFromWithinCallback]
            wire 5()
            soap disconnect()
        }

        /// Creates a federation from FOM modules, with the standard MIM and `HLAfloat64Time` unless others are named.
        CreateFederationExecution(
            federation: String, modules: Vec<FomModule>, mim: Option<FomModule>, time_implementation: Option<String>,
        ) -> () {
            needs Connection throws [
                InconsistentFom, InvalidFom, ErrorReadingFom, CouldNotOpenFom, FederationExecutionAlreadyExists,
                Unauthorized, CouldNotCreateLogicalTimeFactory, InvalidMim, ErrorReadingMim, CouldNotOpenMim,
                DesignatorIsHlaStandardMim,
            ]
            wire 6(federation, modules as Single)
            wire 7(federation, modules as Single, time_implementation)
            wire 8(federation, modules)
            wire 9(federation, modules, time_implementation)
            wire 10(federation, modules, mim)
            wire 11(federation, modules, mim, time_implementation)
            soap createFederationExecution(
                federationExecutionName: federation, fomDocumentDesignatorSet: modules, mimDocumentDesignator: mim,
                logicalTimeImplementationName: time_implementation,
            )
        }

        /// Destroys a federation that has no members.
        DestroyFederationExecution(federation: String) -> () {
            needs Connection throws [FederatesCurrentlyJoined, FederationExecutionDoesNotExist, Unauthorized]
            wire 12(federation)
            soap destroyFederationExecution(federationExecutionName: federation)
        }

        /// Asks for `reportFederationExecutions`.
        ListFederationExecutions() -> () {
            needs Connection throws []
            wire 13()
            soap listFederationExecutions()
        }

        /// Asks for `reportFederationExecutionMembers`.
        ListFederationExecutionMembers(federation: String) -> () {
            needs Connection throws []
            wire 14(federation)
        }

        /// Joins a federation and adds any modules to its FOM. Without a name, the RTI picks one.
        JoinFederationExecution(
            name: Option<String>, federate_type: String, federation: String, modules: Vec<FomModule>,
        ) -> Joined {
            needs Connection throws [
                CouldNotCreateLogicalTimeFactory, FederationExecutionDoesNotExist, SaveInProgress, RestoreInProgress,
                FederateAlreadyExecutionMember, Unauthorized, CallNotAllowedFromWithinCallback, InconsistentFom,
                InvalidFom, ErrorReadingFom, CouldNotOpenFom, FederateNameAlreadyInUse,
            ]
            wire 15(federate_type, federation)
            wire 16(federate_type, federation, modules)
            wire 17(name, federate_type, federation)
            wire 18(name, federate_type, federation, modules)
            soap joinFederationExecution(
                federateName: name as Required, federateType: federate_type, federationExecutionName: federation,
                additionalFomModules: modules,
            )
        }

        /// Leaves the federation.
        ResignFederationExecution(action: ResignAction) -> () {
            needs Membership throws [
                InvalidResignAction, OwnershipAcquisitionPending, FederateOwnsAttributes,
                CallNotAllowedFromWithinCallback,
            ]
            wire 19(action)
            soap resignFederationExecution(resignAction: action)
        }

        /// Announces a synchronization point to some federates, or to all.
        RegisterFederationSynchronizationPoint(label: String, tag: Tag, federates: Option<Vec<FederateHandle>>) -> () {
            needs Running throws [InvalidFederateHandle]
            wire 20(label, tag)
            wire 21(label, tag, federates)
            soap registerFederationSynchronizationPoint(
                synchronizationPointLabel: label, userSuppliedTag: tag, synchronizationSet: federates,
            )
        }

        /// Reports that this federate has reached a point.
        SynchronizationPointAchieved(label: String, successfully: bool) -> () {
            needs Running throws [SynchronizationPointLabelNotAnnounced]
            wire 22(label, successfully)
            soap synchronizationPointAchieved(
                synchronizationPointLabel: label, successIndicator: successfully as Omissible,
            )
        }

        /// Starts a save, now or at a logical time.
        RequestFederationSave(label: String, time: Option<LogicalTime>) -> () {
            needs Running throws [LogicalTimeAlreadyPassed, InvalidLogicalTime, FederateUnableToUseTime]
            wire 23(label)
            wire 24(label, time)
            soap requestFederationSave(federationSaveLabel: label, timeStamp: time)
        }

        /// Reports that this federate has started to save its state.
        FederateSaveBegun() -> () {
            needs NoRestore throws [SaveNotInitiated]
            wire 25()
            soap federateSaveBegun()
        }

        /// Reports that this federate has saved its state.
        FederateSaveComplete() -> () {
            needs NoRestore throws [FederateHasNotBegunSave]
            wire 26()
            soap federateSaveComplete()
        }

        /// Reports that this federate could not save its state.
        FederateSaveNotComplete() -> () {
            needs NoRestore throws [FederateHasNotBegunSave]
            wire 27()
            soap federateSaveNotComplete()
        }

        /// Ends the running save as failed.
        AbortFederationSave() -> () {
            needs Membership throws [SaveNotInProgress]
            wire 28()
            soap abortFederationSave()
        }

        /// Asks for `federationSaveStatusResponse`.
        QueryFederationSaveStatus() -> () {
            needs NoRestore throws []
            wire 29()
            soap queryFederationSaveStatus()
        }

        /// Starts to restore a save.
        RequestFederationRestore(label: String) -> () {
            needs Running throws []
            wire 30(label)
            soap requestFederationRestore(federationSaveLabel: label)
        }

        /// Reports that this federate has restored its state.
        FederateRestoreComplete() -> () {
            needs NoSave throws [RestoreNotRequested]
            wire 31()
            soap federateRestoreComplete()
        }

        /// Reports that this federate could not restore its state.
        FederateRestoreNotComplete() -> () {
            needs NoSave throws [RestoreNotRequested]
            wire 32()
            soap federateRestoreNotComplete()
        }

        /// Ends the running restore as failed.
        AbortFederationRestore() -> () {
            needs Membership throws [RestoreNotInProgress]
            wire 33()
            soap abortFederationRestore()
        }

        /// Asks for `federationRestoreStatusResponse`.
        QueryFederationRestoreStatus() -> () {
            needs NoSave throws []
            wire 34()
            soap queryFederationRestoreStatus()
        }
    }

    DeclarationManagement {
        /// Declares attributes that this federate may own at a class.
        PublishObjectClassAttributes(class: ObjectClassHandle, attributes: Vec<AttributeHandle>) -> () {
            needs Running throws [AttributeNotDefined, ObjectClassNotDefined]
            wire 35(class, attributes)
            soap publishObjectClassAttributes(objectClassDesignator: class, attributeDesignatorSet: attributes)
        }

        /// Withdraws published attributes, or the whole class, and gives up their ownership.
        UnpublishObjectClassAttributes(class: ObjectClassHandle, attributes: Option<Vec<AttributeHandle>>) -> () {
            needs Running throws [OwnershipAcquisitionPending, AttributeNotDefined, ObjectClassNotDefined]
            wire 36(class)
            wire 37(class, attributes)
            soap unpublishObjectClassAttributes(objectClassDesignator: class, attributeDesignatorSet: attributes)
        }

        /// Declares an interaction class that this federate may send.
        PublishInteractionClass(class: InteractionClassHandle) -> () {
            needs Running throws [InteractionClassNotDefined]
            wire 38(class)
            soap publishInteractionClass(interactionClassDesignator: class)
        }

        /// Withdraws a published interaction class.
        UnpublishInteractionClass(class: InteractionClassHandle) -> () {
            needs Running throws [InteractionClassNotDefined]
            wire 39(class)
            soap unpublishInteractionClass(interactionClassDesignator: class)
        }

        /// Declares interactions that this federate may direct at objects of a class.
        PublishObjectClassDirectedInteractions(
            class: ObjectClassHandle, interactions: Vec<InteractionClassHandle>,
        ) -> () {
            needs Running throws [InteractionClassNotDefined, ObjectClassNotDefined]
            wire 40(class, interactions)
        }

        /// Withdraws some directed interactions of a class, or all.
        UnpublishObjectClassDirectedInteractions(
            class: ObjectClassHandle, interactions: Option<Vec<InteractionClassHandle>>,
        ) -> () {
            needs Running throws [ObjectClassNotDefined, InteractionClassNotDefined]
            wire 41(class)
            wire 42(class, interactions)
        }

        /// Asks for the objects of a class and these attributes' updates, at most at a named rate.
        SubscribeObjectClassAttributes(
            class: ObjectClassHandle, attributes: Vec<AttributeHandle>, rate: Option<String>, passive: bool,
        ) -> () {
            needs Running throws [AttributeNotDefined, ObjectClassNotDefined, InvalidUpdateRateDesignator]
            wire 43(class, attributes)
            wire 44(class, attributes, rate)
            wire 45(class, attributes) if passive
            wire 46(class, attributes, rate) if passive
            soap subscribeObjectClassAttributes(
                objectClassDesignator: class, attributeDesignatorSet: attributes,
                passiveSubscriptionIndicator: passive as Omissible, maxUpdateRateDesignator: rate,
            )
        }

        /// Withdraws subscribed attributes, or the whole class.
        UnsubscribeObjectClassAttributes(class: ObjectClassHandle, attributes: Option<Vec<AttributeHandle>>) -> () {
            needs Running throws [AttributeNotDefined, ObjectClassNotDefined]
            wire 47(class)
            wire 48(class, attributes)
            soap unsubscribeObjectClassAttributes(objectClassDesignator: class, attributeDesignatorSet: attributes)
            soap unsubscribeObjectClass(objectClassDesignator: class)
        }

        /// Asks for the interactions of a class and its subclasses.
        SubscribeInteractionClass(class: InteractionClassHandle, passive: bool) -> () {
            needs Running throws [FederateServiceInvocationsAreBeingReportedViaMom, InteractionClassNotDefined]
            wire 49(class)
            wire 50(class) if passive
            soap subscribeInteractionClass(
                interactionClassDesignator: class, passiveSubscriptionIndicator: passive as Omissible,
            )
        }

        /// Withdraws a subscribed interaction class.
        UnsubscribeInteractionClass(class: InteractionClassHandle) -> () {
            needs Running throws [InteractionClassNotDefined]
            wire 51(class)
            soap unsubscribeInteractionClass(interactionClassDesignator: class)
        }

        /// Asks for interactions directed at objects that this federate owns a part of or, universally, at all that it
        /// knows.
        SubscribeObjectClassDirectedInteractions(
            class: ObjectClassHandle, interactions: Vec<InteractionClassHandle>, universally: bool,
        ) -> () {
            needs Running throws [InteractionClassNotDefined, ObjectClassNotDefined]
            wire 52(class, interactions)
            wire 53(class, interactions) if universally
        }

        /// Withdraws the subscription to some directed interactions of a class, or to all.
        UnsubscribeObjectClassDirectedInteractions(
            class: ObjectClassHandle, interactions: Option<Vec<InteractionClassHandle>>,
        ) -> () {
            needs Running throws [ObjectClassNotDefined, InteractionClassNotDefined]
            wire 54(class)
            wire 55(class, interactions)
        }
    }

    ObjectManagement {
        /// Asks for the right to register an object under a name. A callback answers.
        ReserveObjectInstanceName(name: String) -> () {
            needs Running throws [IllegalName]
            wire 56(name)
            soap reserveObjectInstanceName(objectInstanceName: name)
        }

        /// Gives up a reserved name.
        ReleaseObjectInstanceName(name: String) -> () {
            needs Running throws [ObjectInstanceNameNotReserved]
            wire 57(name)
            soap releaseObjectInstanceName(objectInstanceName: name)
        }

        /// Asks for several names at once. A callback answers.
        ReserveMultipleObjectInstanceNames(names: Vec<String>) -> () {
            needs Running throws [IllegalName, NameSetWasEmpty]
            wire 58(names)
            soap reserveMultipleObjectInstanceName(objectInstanceNameSet: names)
        }

        /// Gives up several reserved names.
        ReleaseMultipleObjectInstanceNames(names: Vec<String>) -> () {
            needs Running throws [ObjectInstanceNameNotReserved]
            wire 59(names)
            soap releaseMultipleObjectInstanceName(objectInstanceNameSet: names)
        }

        /// Creates an object of a published class, under a reserved name or one that the RTI picks.
        RegisterObjectInstance(class: ObjectClassHandle, name: Option<String>) -> ObjectInstanceHandle {
            needs Running throws [
                ObjectClassNotPublished, ObjectClassNotDefined, ObjectInstanceNameInUse, ObjectInstanceNameNotReserved,
            ]
            wire 60(class)
            wire 61(class, name)
            soap registerObjectInstance(objectClassDesignator: class, objectInstanceName: name)
        }

        /// Sends new values of owned attributes.
        UpdateAttributeValues(
            object: ObjectInstanceHandle, values: AttributeValues, tag: Tag, time: Option<LogicalTime>,
        ) -> Retraction {
            needs Running throws [AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, InvalidLogicalTime]
            wire 62(object, values, tag)
            wire 63(object, values, tag, time)
            soap updateAttributeValues(
                objectInstanceDesignator: object, attributeDesignatorValuePairSet: values, userSuppliedTag: tag,
                timeStamp: time,
            )
        }

        /// Sends an interaction of a published class.
        SendInteraction(
            class: InteractionClassHandle, values: ParameterValues, tag: Tag, time: Option<LogicalTime>,
        ) -> Retraction {
            needs Running throws [
                InteractionClassNotPublished, InteractionParameterNotDefined, InteractionClassNotDefined,
                InvalidLogicalTime,
            ]
            wire 64(class, values, tag)
            wire 65(class, values, tag, time)
            soap sendInteraction(
                interactionClassDesignator: class, parameterDesignatorValuePairSet: values, userSuppliedTag: tag,
                timeStamp: time,
            )
        }

        /// Sends an interaction that is aimed at one object.
        SendDirectedInteraction(
            class: InteractionClassHandle, object: ObjectInstanceHandle, values: ParameterValues, tag: Tag,
            time: Option<LogicalTime>,
        ) -> Retraction {
            needs Running throws [
                ObjectInstanceNotKnown, InteractionClassNotPublished, InteractionParameterNotDefined,
                InteractionClassNotDefined, InvalidLogicalTime,
            ]
            wire 66(class, object, values, tag)
            wire 67(class, object, values, tag, time)
        }

        /// Deletes an object from the federation.
        DeleteObjectInstance(object: ObjectInstanceHandle, tag: Tag, time: Option<LogicalTime>) -> Retraction {
            needs Running throws [DeletePrivilegeNotHeld, ObjectInstanceNotKnown, InvalidLogicalTime]
            wire 68(object, tag)
            wire 69(object, tag, time)
            soap deleteObjectInstance(objectInstanceDesignator: object, userSuppliedTag: tag, timeStamp: time)
        }

        /// Forgets an object, so that it can be discovered anew.
        LocalDeleteObjectInstance(object: ObjectInstanceHandle) -> () {
            needs Running throws [OwnershipAcquisitionPending, FederateOwnsAttributes, ObjectInstanceNotKnown]
            wire 70(object)
            soap localDeleteObjectInstance(objectInstanceDesignator: object)
        }

        /// Asks the owners of an object's attributes to send their values.
        RequestInstanceAttributeValueUpdate(
            object: ObjectInstanceHandle, attributes: Vec<AttributeHandle>, tag: Tag,
        ) -> () {
            needs Running throws [AttributeNotDefined, ObjectInstanceNotKnown]
            wire 71(object, attributes, tag)
            soap requestObjectInstanceAttributeValueUpdate(
                objectInstanceDesignator: object, attributeDesignatorSet: attributes, userSuppliedTag: tag,
            )
        }

        /// Asks for the values of every object of a class and its subclasses.
        RequestClassAttributeValueUpdate(class: ObjectClassHandle, attributes: Vec<AttributeHandle>, tag: Tag) -> () {
            needs Running throws [AttributeNotDefined, ObjectClassNotDefined]
            wire 72(class, attributes, tag)
            soap requestObjectClassAttributeValueUpdate(
                objectClassDesignator: class, attributeDesignatorSet: attributes, userSuppliedTag: tag,
            )
        }

        /// Changes how owned attributes of one object travel.
        RequestAttributeTransportationTypeChange(
            object: ObjectInstanceHandle, attributes: Vec<AttributeHandle>, transportation: TransportationTypeHandle,
        ) -> () {
            needs Running throws [
                AttributeAlreadyBeingChanged, AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown,
                InvalidTransportationTypeHandle,
            ]
            wire 73(object, attributes, transportation)
            soap requestAttributeTransportationTypeChange(
                objectInstanceDesignator: object, attributeDesignatorSet: attributes,
                transportationTypeDesignator: transportation,
            )
        }

        /// Changes how attributes travel that this federate comes to own later.
        ChangeDefaultAttributeTransportationType(
            class: ObjectClassHandle, attributes: Vec<AttributeHandle>, transportation: TransportationTypeHandle,
        ) -> () {
            needs Running throws [AttributeNotDefined, ObjectClassNotDefined, InvalidTransportationTypeHandle]
            wire 74(class, attributes, transportation)
        }

        /// Asks for `reportAttributeTransportationType`.
        QueryAttributeTransportationType(object: ObjectInstanceHandle, attribute: AttributeHandle) -> () {
            needs Running throws [AttributeNotDefined, ObjectInstanceNotKnown]
            wire 75(object, attribute)
            soap queryAttributeTransportationType(objectInstanceDesignator: object, attributeDesignator: attribute)
        }

        /// Changes how this federate's interactions of a class travel.
        RequestInteractionTransportationTypeChange(
            class: InteractionClassHandle, transportation: TransportationTypeHandle,
        ) -> () {
            needs Running throws [
                InteractionClassAlreadyBeingChanged, InteractionClassNotPublished, InteractionClassNotDefined,
                InvalidTransportationTypeHandle,
            ]
            wire 76(class, transportation)
            soap requestInteractionTransportationTypeChange(
                interactionClassDesignator: class, transportationTypeDesignator: transportation,
            )
        }

        /// Asks for `reportInteractionTransportationType`.
        QueryInteractionTransportationType(federate: FederateHandle, class: InteractionClassHandle) -> () {
            needs Running throws [InteractionClassNotDefined]
            wire 77(federate, class)
            soap queryInteractionTransportationType(federateDesignator: federate, interactionClassDesignator: class)
        }
    }

    OwnershipManagement {
        /// Gives up attributes at once, with or without a taker.
        UnconditionalAttributeOwnershipDivestiture(
            object: ObjectInstanceHandle, attributes: Vec<AttributeHandle>, tag: Tag,
        ) -> () {
            needs Running throws [AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown]
            wire 78(object, attributes, tag)
            soap unconditionalAttributeOwnershipDivestiture(
                objectInstanceDesignator: object, attributeDesignatorSet: attributes,
            )
        }

        /// Offers attributes, and keeps them until a taker is confirmed.
        NegotiatedAttributeOwnershipDivestiture(
            object: ObjectInstanceHandle, attributes: Vec<AttributeHandle>, tag: Tag,
        ) -> () {
            needs Running throws [
                AttributeAlreadyBeingDivested, AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown,
            ]
            wire 79(object, attributes, tag)
            soap negotiatedAttributeOwnershipDivestiture(
                objectInstanceDesignator: object, attributeDesignatorSet: attributes, userSuppliedTag: tag,
            )
        }

        /// Hands offered attributes over to their taker.
        ConfirmDivestiture(object: ObjectInstanceHandle, attributes: Vec<AttributeHandle>, tag: Tag) -> () {
            needs Running throws [
                NoAcquisitionPending, AttributeDivestitureWasNotRequested, AttributeNotOwned, AttributeNotDefined,
                ObjectInstanceNotKnown,
            ]
            wire 80(object, attributes, tag)
            soap confirmDivestiture(
                objectInstanceDesignator: object, attributeDesignatorSet: attributes, userSuppliedTag: tag,
            )
        }

        /// Asks for attributes, and asks their owners to release them.
        AttributeOwnershipAcquisition(object: ObjectInstanceHandle, attributes: Vec<AttributeHandle>, tag: Tag) -> () {
            needs Running throws [
                AttributeNotPublished, ObjectClassNotPublished, FederateOwnsAttributes, AttributeNotDefined,
                ObjectInstanceNotKnown,
            ]
            wire 81(object, attributes, tag)
            soap attributeOwnershipAcquisition(
                objectInstanceDesignator: object, attributeDesignatorSet: attributes, userSuppliedTag: tag,
            )
        }

        /// Takes those of the attributes that are unowned or on offer.
        AttributeOwnershipAcquisitionIfAvailable(
            object: ObjectInstanceHandle, attributes: Vec<AttributeHandle>, tag: Tag,
        ) -> () {
            needs Running throws [
                AttributeAlreadyBeingAcquired, AttributeNotPublished, ObjectClassNotPublished, FederateOwnsAttributes,
                AttributeNotDefined, ObjectInstanceNotKnown,
            ]
            wire 82(object, attributes, tag)
            soap attributeOwnershipAcquisitionIfAvailable(
                objectInstanceDesignator: object, attributeDesignatorSet: attributes,
            )
        }

        /// Refuses to release attributes.
        AttributeOwnershipReleaseDenied(
            object: ObjectInstanceHandle, attributes: Vec<AttributeHandle>, tag: Tag,
        ) -> () {
            needs Running throws [AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown]
            wire 83(object, attributes, tag)
            soap attributeOwnershipReleaseDenied(objectInstanceDesignator: object, attributeDesignatorSet: attributes)
        }

        /// Gives up, and returns, those of the attributes that another federate wants.
        AttributeOwnershipDivestitureIfWanted(
            object: ObjectInstanceHandle, attributes: Vec<AttributeHandle>, tag: Tag,
        ) -> Vec<AttributeHandle> {
            needs Running throws [AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown]
            wire 84(object, attributes, tag)
            soap attributeOwnershipDivestitureIfWanted(
                objectInstanceDesignator: object, attributeDesignatorSet: attributes,
            )
        }

        /// Takes back an offer of attributes.
        CancelNegotiatedAttributeOwnershipDivestiture(
            object: ObjectInstanceHandle, attributes: Vec<AttributeHandle>,
        ) -> () {
            needs Running throws [
                AttributeDivestitureWasNotRequested, AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown,
            ]
            wire 85(object, attributes)
            soap cancelNegotiatedAttributeOwnershipDivestiture(
                objectInstanceDesignator: object, attributeDesignatorSet: attributes,
            )
        }

        /// Takes back a request for attributes.
        CancelAttributeOwnershipAcquisition(object: ObjectInstanceHandle, attributes: Vec<AttributeHandle>) -> () {
            needs Running throws [
                AttributeAcquisitionWasNotRequested, AttributeAlreadyOwned, AttributeNotDefined, ObjectInstanceNotKnown,
            ]
            wire 86(object, attributes)
            soap cancelAttributeOwnershipAcquisition(
                objectInstanceDesignator: object, attributeDesignatorSet: attributes,
            )
        }

        /// Asks who owns attributes. Callbacks answer.
        QueryAttributeOwnership(object: ObjectInstanceHandle, attributes: Vec<AttributeHandle>) -> () {
            needs Running throws [AttributeNotDefined, ObjectInstanceNotKnown]
            wire 87(object, attributes)
            soap queryAttributeOwnership(objectInstanceDesignator: object, attributeDesignator: attributes as Single)
        }

        /// Tells whether this federate owns an attribute.
        IsAttributeOwnedByFederate(object: ObjectInstanceHandle, attribute: AttributeHandle) -> bool {
            needs Running throws [AttributeNotDefined, ObjectInstanceNotKnown]
            wire 88(object, attribute)
            soap isAttributeOwnedByFederate(objectInstanceDesignator: object, attributeDesignator: attribute)
        }
    }

    TimeManagement {
        /// Lets this federate send in timestamp order, at least `lookahead` ahead of its time.
        EnableTimeRegulation(lookahead: LogicalTimeInterval) -> () {
            needs Running throws [
                InvalidLookahead, InTimeAdvancingState, RequestForTimeRegulationPending, TimeRegulationAlreadyEnabled,
            ]
            wire 89(lookahead)
            soap enableTimeRegulation(lookahead: lookahead)
        }

        /// Stops this federate from holding back the time of others.
        DisableTimeRegulation() -> () {
            needs Running throws [TimeRegulationIsNotEnabled]
            wire 90()
            soap disableTimeRegulation()
        }

        /// Lets this federate receive in timestamp order.
        EnableTimeConstrained() -> () {
            needs Running throws [InTimeAdvancingState, RequestForTimeConstrainedPending, TimeConstrainedAlreadyEnabled]
            wire 91()
            soap enableTimeConstrained()
        }

        /// Lets this federate advance freely and receive everything as it arrives.
        DisableTimeConstrained() -> () {
            needs Running throws [TimeConstrainedIsNotEnabled]
            wire 92()
            soap disableTimeConstrained()
        }

        /// Asks to advance to a time, after every message up to and including it.
        TimeAdvanceRequest(time: LogicalTime) -> () {
            needs Running throws [
                LogicalTimeAlreadyPassed, InvalidLogicalTime, InTimeAdvancingState, RequestForTimeRegulationPending,
                RequestForTimeConstrainedPending,
            ]
            wire 93(time)
            soap timeAdvanceRequest(logicalTime: time)
        }

        /// Asks to advance to a time, at which more messages may still be sent and received.
        TimeAdvanceRequestAvailable(time: LogicalTime) -> () {
            needs Running throws [
                LogicalTimeAlreadyPassed, InvalidLogicalTime, InTimeAdvancingState, RequestForTimeRegulationPending,
                RequestForTimeConstrainedPending,
            ]
            wire 94(time)
            soap timeAdvanceRequestAvailable(logicalTime: time)
        }

        /// Asks to advance to the next timestamp-ordered message, or to a time if that comes first.
        NextMessageRequest(time: LogicalTime) -> () {
            needs Running throws [
                LogicalTimeAlreadyPassed, InvalidLogicalTime, InTimeAdvancingState, RequestForTimeRegulationPending,
                RequestForTimeConstrainedPending,
            ]
            wire 95(time)
            soap nextMessageRequest(logicalTime: time)
        }

        /// As `nextMessageRequest`, but more messages may follow at the granted time.
        NextMessageRequestAvailable(time: LogicalTime) -> () {
            needs Running throws [
                LogicalTimeAlreadyPassed, InvalidLogicalTime, InTimeAdvancingState, RequestForTimeRegulationPending,
                RequestForTimeConstrainedPending,
            ]
            wire 96(time)
            soap nextMessageRequestAvailable(logicalTime: time)
        }

        /// Takes every queued message now, and advances as far toward a time as is safe.
        FlushQueueRequest(time: LogicalTime) -> () {
            needs Running throws [
                LogicalTimeAlreadyPassed, InvalidLogicalTime, InTimeAdvancingState, RequestForTimeRegulationPending,
                RequestForTimeConstrainedPending,
            ]
            wire 97(time)
            soap flushQueueRequest(logicalTime: time)
        }

        /// Lets receive-order messages reach this constrained federate between advances too.
        EnableAsynchronousDelivery() -> () {
            needs Running throws [AsynchronousDeliveryAlreadyEnabled]
            wire 98()
            soap enableAsynchronousDelivery()
        }

        /// Holds receive-order messages until this constrained federate advances.
        DisableAsynchronousDelivery() -> () {
            needs Running throws [AsynchronousDeliveryAlreadyDisabled]
            wire 99()
            soap disableAsynchronousDelivery()
        }

        /// Gives the greatest available logical time: the bound that the other regulators set.
        QueryGalt = "queryGALT" () -> TimeQuery {
            needs Running throws []
            wire 100()
            soap queryGALT()
        }

        /// Gives this federate's logical time.
        QueryLogicalTime() -> LogicalTime {
            needs Running throws []
            wire 101()
            soap queryLogicalTime()
        }

        /// Gives the least timestamp that this federate may yet receive.
        QueryLits = "queryLITS" () -> TimeQuery {
            needs Running throws []
            wire 102()
            soap queryLITS()
        }

        /// Changes the lookahead. A smaller one phases in as time advances.
        ModifyLookahead(lookahead: LogicalTimeInterval) -> () {
            needs Running throws [InvalidLookahead, InTimeAdvancingState, TimeRegulationIsNotEnabled]
            wire 103(lookahead)
            soap modifyLookahead(requestedLookahead: lookahead)
        }

        /// Gives the lookahead now in force.
        QueryLookahead() -> LogicalTimeInterval {
            needs Running throws [TimeRegulationIsNotEnabled]
            wire 104()
            soap queryLookahead()
        }

        /// Takes back a message that was sent in timestamp order.
        Retract(retraction: MessageRetractionHandle) -> () {
            needs Running throws [
                MessageCanNoLongerBeRetracted, InvalidMessageRetractionHandle, TimeRegulationIsNotEnabled,
            ]
            wire 105(retraction)
            soap retract(messageRetractionDesignator: retraction)
        }

        /// Changes the preferred order of owned attributes of one object.
        ChangeAttributeOrderType(
            object: ObjectInstanceHandle, attributes: Vec<AttributeHandle>, order: OrderType,
        ) -> () {
            needs Running throws [AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown]
            wire 106(object, attributes, order)
            soap changeAttributeOrderType(
                objectInstanceDesignator: object, attributeDesignatorSet: attributes, orderType: order,
            )
        }

        /// Changes the preferred order of attributes that this federate comes to own later.
        ChangeDefaultAttributeOrderType(
            class: ObjectClassHandle, attributes: Vec<AttributeHandle>, order: OrderType,
        ) -> () {
            needs Running throws [AttributeNotDefined, ObjectClassNotDefined]
            wire 107(class, attributes, order)
        }

        /// Changes the preferred order of this federate's interactions of a class.
        ChangeInteractionOrderType(class: InteractionClassHandle, order: OrderType) -> () {
            needs Running throws [InteractionClassNotPublished, InteractionClassNotDefined]
            wire 108(class, order)
            soap changeInteractionOrderType(interactionClassDesignator: class, orderType: order)
        }
    }

    DataDistributionManagement {
        /// Creates a region over some dimensions. Set and commit its ranges before use.
        CreateRegion(dimensions: Vec<DimensionHandle>) -> RegionHandle {
            needs Running throws [InvalidDimensionHandle]
            wire 109(dimensions)
            soap createRegion(dimensionDesignatorSet: dimensions)
        }

        /// Puts the ranges that were set into effect.
        CommitRegionModifications(regions: Vec<RegionHandle>) -> () {
            needs Running throws [RegionNotCreatedByThisFederate, InvalidRegion]
            wire 110(regions)
            soap commitRegionModifications(regionDesignatorSet: regions)
        }

        /// Deletes a region that is not in use.
        DeleteRegion(region: RegionHandle) -> () {
            needs Running throws [RegionInUseForUpdateOrSubscription, RegionNotCreatedByThisFederate, InvalidRegion]
            wire 111(region)
            soap deleteRegion(regionDesignator: region)
        }

        /// Creates an object whose attributes have update regions.
        RegisterObjectInstanceWithRegions(
            class: ObjectClassHandle, regions: Vec<AttributeRegions>, name: Option<String>,
        ) -> ObjectInstanceHandle {
            needs Running throws [
                InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotPublished,
                ObjectClassNotPublished, AttributeNotDefined, ObjectClassNotDefined, ObjectInstanceNameInUse,
                ObjectInstanceNameNotReserved,
            ]
            wire 112(class, regions)
            wire 113(class, regions, name)
            soap registerObjectInstanceWithRegions(
                objectClassDesignator: class, attributeDesignatorSetRegionDesignatorSetPairList: regions,
                objectInstanceName: name,
            )
        }

        /// Adds update regions to attributes of an object.
        AssociateRegionsForUpdates(object: ObjectInstanceHandle, regions: Vec<AttributeRegions>) -> () {
            needs Running throws [
                InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined,
                ObjectInstanceNotKnown,
            ]
            wire 114(object, regions)
            soap associateRegionsForUpdates(
                objectInstanceDesignator: object, attributeDesignatorSetRegionDesignatorSetPairList: regions,
            )
        }

        /// Removes update regions from attributes of an object.
        UnassociateRegionsForUpdates(object: ObjectInstanceHandle, regions: Vec<AttributeRegions>) -> () {
            needs Running throws [
                RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined, ObjectInstanceNotKnown,
            ]
            wire 115(object, regions)
            soap unassociateRegionsForUpdates(
                objectInstanceDesignator: object, attributeDesignatorSetRegionDesignatorSetPairList: regions,
            )
        }

        /// Subscribes to attributes whose update regions overlap these.
        SubscribeObjectClassAttributesWithRegions(
            class: ObjectClassHandle, regions: Vec<AttributeRegions>, passive: bool, rate: Option<String>,
        ) -> () {
            needs Running throws [
                InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined,
                ObjectClassNotDefined, InvalidUpdateRateDesignator,
            ]
            wire 116(class, regions, passive as Negated)
            wire 117(class, regions, passive as Negated, rate)
            soap subscribeObjectClassAttributesWithRegions(
                objectClassDesignator: class, attributeDesignatorSetRegionDesignatorSetPairList: regions,
                passiveSubscriptionIndicator: passive as Omissible, maxUpdateRateDesignator: rate,
            )
        }

        /// Removes regions from the subscriptions to attributes.
        UnsubscribeObjectClassAttributesWithRegions(class: ObjectClassHandle, regions: Vec<AttributeRegions>) -> () {
            needs Running throws [
                RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined, ObjectClassNotDefined,
            ]
            wire 118(class, regions)
            soap unsubscribeObjectClassAttributesWithRegions(
                objectClassDesignator: class, attributeDesignatorSetRegionDesignatorSetPairList: regions,
            )
        }

        /// Subscribes to interactions that are sent in regions overlapping these.
        SubscribeInteractionClassWithRegions(
            class: InteractionClassHandle, passive: bool, regions: Vec<RegionHandle>,
        ) -> () {
            needs Running throws [
                FederateServiceInvocationsAreBeingReportedViaMom, InvalidRegionContext, RegionNotCreatedByThisFederate,
                InvalidRegion, InteractionClassNotDefined,
            ]
            wire 119(class, passive as Negated, regions)
            soap subscribeInteractionClassWithRegions(
                interactionClassDesignator: class, regionDesignatorSet: regions,
                passiveSubscriptionIndicator: passive as Omissible,
            )
        }

        /// Removes regions from the subscription to an interaction class.
        UnsubscribeInteractionClassWithRegions(class: InteractionClassHandle, regions: Vec<RegionHandle>) -> () {
            needs Running throws [RegionNotCreatedByThisFederate, InvalidRegion, InteractionClassNotDefined]
            wire 120(class, regions)
            soap unsubscribeInteractionClassWithRegions(interactionClassDesignator: class, regionDesignatorSet: regions)
        }

        /// Sends an interaction to the subscribers whose regions overlap these.
        SendInteractionWithRegions(
            class: InteractionClassHandle, values: ParameterValues, regions: Vec<RegionHandle>, tag: Tag,
            time: Option<LogicalTime>,
        ) -> Retraction {
            needs Running throws [
                InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, InteractionClassNotPublished,
                InteractionParameterNotDefined, InteractionClassNotDefined, InvalidLogicalTime,
            ]
            wire 121(class, values, regions, tag)
            wire 122(class, values, regions, tag, time)
            soap sendInteractionWithRegions(
                interactionClassDesignator: class, parameterDesignatorValuePairSet: values,
                regionDesignatorSet: regions, userSuppliedTag: tag, timeStamp: time,
            )
        }

        /// Asks for the values of attributes whose update regions overlap these.
        RequestAttributeValueUpdateWithRegions(
            class: ObjectClassHandle, regions: Vec<AttributeRegions>, tag: Tag,
        ) -> () {
            needs Running throws [
                InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined,
                ObjectClassNotDefined,
            ]
            wire 123(class, regions, tag)
            soap requestAttributeValueUpdateWithRegions(
                objectClassDesignator: class, attributeDesignatorSetRegionDesignatorSetPairList: regions,
                userSuppliedTag: tag,
            )
        }
    }

    SupportServices {
        /// Finds a member by its name.
        GetFederateHandle(name: String) -> FederateHandle {
            needs Membership throws [NameNotFound]
            wire 124(name)
            soap getFederateHandle(federateName: name)
        }

        /// Gives a federate's name.
        GetFederateName(federate: FederateHandle) -> String {
            needs Membership throws [InvalidFederateHandle, FederateHandleNotKnown]
            wire 125(federate)
            soap getFederateName(federateDesignator: federate) -> getFederateHandleReturn
        }

        /// Finds an object class by its dotted name, with or without the root, or by its last name alone.
        GetObjectClassHandle(name: String) -> ObjectClassHandle {
            needs Membership throws [NameNotFound]
            wire 126(name)
            soap getObjectClassHandle(objectClassName: name)
        }

        /// Gives an object class's full name.
        GetObjectClassName(class: ObjectClassHandle) -> String {
            needs Membership throws [InvalidObjectClassHandle]
            wire 127(class)
            soap getObjectClassName(objectClassDesignator: class)
        }

        /// Gives the class at which this federate knows an object.
        GetKnownObjectClassHandle(object: ObjectInstanceHandle) -> ObjectClassHandle {
            needs Membership throws [ObjectInstanceNotKnown, InvalidObjectInstanceHandle]
            wire 128(object)
            soap getKnownObjectClassHandle(objectInstanceDesignator: object)
        }

        /// Finds a known object by its name.
        GetObjectInstanceHandle(name: String) -> ObjectInstanceHandle {
            needs Membership throws [ObjectInstanceNotKnown]
            wire 129(name)
            soap getObjectInstanceHandle(objectInstanceName: name)
        }

        /// Gives a known object's name.
        GetObjectInstanceName(object: ObjectInstanceHandle) -> String {
            needs Membership throws [ObjectInstanceNotKnown, InvalidObjectInstanceHandle]
            wire 130(object)
            soap getObjectInstanceName(objectInstanceDesignator: object)
        }

        /// Finds an attribute of a class, inherited ones included.
        GetAttributeHandle(class: ObjectClassHandle, name: String) -> AttributeHandle {
            needs Membership throws [NameNotFound, InvalidObjectClassHandle]
            wire 131(class, name)
            soap getAttributeHandle(objectClassDesignator: class, attributeName: name)
        }

        /// Gives an attribute's name.
        GetAttributeName(class: ObjectClassHandle, attribute: AttributeHandle) -> String {
            needs Membership throws [AttributeNotDefined, InvalidAttributeHandle, InvalidObjectClassHandle]
            wire 132(class, attribute)
            soap getAttributeName(objectClassDesignator: class, attributeDesignator: attribute)
        }

        /// Gives a named update rate in hertz.
        GetUpdateRateValue(rate: String) -> f64 {
            needs Membership throws [InvalidUpdateRateDesignator]
            wire 133(rate)
            soap getUpdateRateValue(maxUpdateRateDesignator: rate)
        }

        /// Gives the rate in hertz to which an attribute is reduced for this federate, or 0.
        GetUpdateRateValueForAttribute(object: ObjectInstanceHandle, attribute: AttributeHandle) -> f64 {
            needs Membership throws [ObjectInstanceNotKnown, AttributeNotDefined]
            wire 134(object, attribute)
            soap getUpdateRateValueForAttribute(
                objectInstanceDesignator: object, attributeDesignator: attribute,
            ) -> getUpdateRateValueReturn
        }

        /// Finds an interaction class by its dotted name, with or without the root, or by its last name alone.
        GetInteractionClassHandle(name: String) -> InteractionClassHandle {
            needs Membership throws [NameNotFound]
            wire 135(name)
            soap getInteractionClassHandle(interactionClassName: name)
        }

        /// Gives an interaction class's full name.
        GetInteractionClassName(class: InteractionClassHandle) -> String {
            needs Membership throws [InvalidInteractionClassHandle]
            wire 136(class)
            soap getInteractionClassName(interactionClassDesignator: class)
        }

        /// Finds a parameter of a class, inherited ones included.
        GetParameterHandle(class: InteractionClassHandle, name: String) -> ParameterHandle {
            needs Membership throws [NameNotFound, InvalidInteractionClassHandle]
            wire 137(class, name)
            soap getParameterHandle(interactionClassDesignator: class, parameterName: name)
        }

        /// Gives a parameter's name.
        GetParameterName(class: InteractionClassHandle, parameter: ParameterHandle) -> String {
            needs Membership throws [
                InteractionParameterNotDefined, InvalidParameterHandle, InvalidInteractionClassHandle,
            ]
            wire 138(class, parameter)
            soap getParameterName(interactionClassDesignator: class, parameterDesignator: parameter)
        }

        /// Finds an order type by its name.
        GetOrderType(name: String) -> OrderType {
            needs Membership throws [InvalidOrderName]
            wire 139(name)
            soap getOrderType(orderName: name)
        }

        /// Gives an order type's name.
        GetOrderName(order: OrderType) -> String {
            needs Membership throws [InvalidOrderType]
            wire 140(order)
            soap getOrderName(orderType: order)
        }

        /// Finds a transportation type by its name.
        GetTransportationTypeHandle(name: String) -> TransportationTypeHandle {
            needs Membership throws [InvalidTransportationName]
            wire 141(name)
            soap getTransportationTypeHandle(transportationTypeName: name)
        }

        /// Gives a transportation type's name.
        GetTransportationTypeName(transportation: TransportationTypeHandle) -> String {
            needs Membership throws [InvalidTransportationTypeHandle]
            wire 142(transportation)
            soap getTransportationTypeName(transportationTypeDesignator: transportation)
        }

        /// Gives the dimensions that regions may have for an object class.
        GetAvailableDimensionsForObjectClass(class: ObjectClassHandle) -> Vec<DimensionHandle> {
            needs Membership throws [InvalidObjectClassHandle]
            wire 143(class)
        }

        /// Gives the dimensions that regions may have for an interaction class.
        GetAvailableDimensionsForInteractionClass(class: InteractionClassHandle) -> Vec<DimensionHandle> {
            needs Membership throws [InvalidInteractionClassHandle]
            wire 144(class)
            soap getAvailableDimensionsForInteractionClass(interactionClassDesignator: class)
        }

        /// Finds a dimension by its name.
        GetDimensionHandle(name: String) -> DimensionHandle {
            needs Membership throws [NameNotFound]
            wire 145(name)
            soap getDimensionHandle(dimensionName: name)
        }

        /// Gives a dimension's name.
        GetDimensionName(dimension: DimensionHandle) -> String {
            needs Membership throws [InvalidDimensionHandle]
            wire 146(dimension)
            soap getDimensionName(dimensionDesignator: dimension)
        }

        /// Gives the end of a dimension's range.
        GetDimensionUpperBound(dimension: DimensionHandle) -> u32 {
            needs Membership throws [InvalidDimensionHandle]
            wire 147(dimension)
            soap getDimensionUpperBound(dimensionDesignator: dimension)
        }

        /// Gives a region's dimensions.
        GetDimensionHandleSet(region: RegionHandle) -> Vec<DimensionHandle> {
            needs Running throws [InvalidRegion]
            wire 148(region)
            soap getDimensionHandleSet(regionDesignator: region)
        }

        /// Gives a region's range in one dimension.
        GetRangeBounds(region: RegionHandle, dimension: DimensionHandle) -> RangeBounds {
            needs Running throws [RegionDoesNotContainSpecifiedDimension, InvalidRegion, InvalidDimensionHandle]
            wire 149(region, dimension)
            soap getRangeBounds(regionDesignator: region, dimensionDesignator: dimension)
        }

        /// Sets a region's range in one dimension, to take effect at the next commit.
        SetRangeBounds(region: RegionHandle, dimension: DimensionHandle, bounds: RangeBounds) -> () {
            needs Running throws [
                InvalidRangeBound, RegionDoesNotContainSpecifiedDimension, RegionNotCreatedByThisFederate,
                InvalidRegion, InvalidDimensionHandle,
            ]
            wire 150(region, dimension, bounds)
            soap setRangeBounds(regionDesignator: region, dimensionDesignator: dimension, rangeBounds: bounds)
        }

        /// Gives a service group's point in the MOM's dimension.
        NormalizeServiceGroup(group: ServiceGroup) -> u32 {
            needs Membership throws [InvalidServiceGroup]
            wire 151(group)
            soap normalizeServiceGroup(serviceGroupIndicator: group)
        }

        /// Gives a federate's point in the MOM's dimension.
        NormalizeFederateHandle(federate: FederateHandle) -> u32 {
            needs Membership throws [InvalidFederateHandle]
            wire 152(federate)
            soap normalizeFederateHandle(federateDesignator: federate)
        }

        /// Gives an object class's point in the MOM's dimension.
        NormalizeObjectClassHandle(class: ObjectClassHandle) -> u32 {
            needs Membership throws [InvalidObjectClassHandle]
            wire 153(class)
        }

        /// Gives an interaction class's point in the MOM's dimension.
        NormalizeInteractionClassHandle(class: InteractionClassHandle) -> u32 {
            needs Membership throws [InvalidInteractionClassHandle]
            wire 154(class)
        }

        /// Gives an object's point in the MOM's dimension.
        NormalizeObjectInstanceHandle(object: ObjectInstanceHandle) -> u32 {
            needs Membership throws [InvalidObjectInstanceHandle]
            wire 155(object)
        }

        /// Tells whether this federate is told when to start and stop registering objects.
        GetObjectClassRelevanceAdvisorySwitch() -> bool {
            needs Running throws []
            wire 156()
        }

        /// Sets whether this federate is told when to start and stop registering objects.
        SetObjectClassRelevanceAdvisorySwitch(value: bool) -> () {
            needs Running throws []
            wire 157(value)
        }

        /// Tells whether this federate is told when to turn updates on and off.
        GetAttributeRelevanceAdvisorySwitch() -> bool {
            needs Running throws []
            wire 158()
        }

        /// Sets whether this federate is told when to turn updates on and off.
        SetAttributeRelevanceAdvisorySwitch(value: bool) -> () {
            needs Running throws []
            wire 159(value)
        }

        /// Tells whether this federate is told when attributes enter and leave its scope.
        GetAttributeScopeAdvisorySwitch() -> bool {
            needs Running throws []
            wire 160()
        }

        /// Sets whether this federate is told when attributes enter and leave its scope.
        SetAttributeScopeAdvisorySwitch(value: bool) -> () {
            needs Running throws []
            wire 161(value)
        }

        /// Tells whether this federate is told when to turn interactions on and off.
        GetInteractionRelevanceAdvisorySwitch() -> bool {
            needs Running throws []
            wire 162()
        }

        /// Sets whether this federate is told when to turn interactions on and off.
        SetInteractionRelevanceAdvisorySwitch(value: bool) -> () {
            needs Running throws []
            wire 163(value)
        }

        /// Tells whether messages reach this federate with the regions that they were sent in.
        GetConveyRegionDesignatorSetsSwitch() -> bool {
            needs Running throws []
            wire 164()
        }

        /// Sets whether messages reach this federate with the regions that they were sent in.
        SetConveyRegionDesignatorSetsSwitch(value: bool) -> () {
            needs Running throws []
            wire 165(value)
        }

        /// Gives the action with which the RTI resigns this federate if it is lost.
        GetAutomaticResignDirective() -> ResignAction {
            needs Running throws []
            wire 166()
            soap getAutomaticResignDirective()
        }

        /// Sets the action with which the RTI resigns this federate if it is lost.
        SetAutomaticResignDirective(value: ResignAction) -> () {
            needs Running throws [InvalidResignAction]
            wire 167(value)
            soap setAutomaticResignDirective(resignDirective: value)
        }

        /// Tells whether the MOM reports this federate's calls and callbacks.
        GetServiceReportingSwitch() -> bool {
            needs Running throws []
            wire 168()
        }

        /// Sets whether the MOM reports this federate's calls and callbacks.
        SetServiceReportingSwitch(value: bool) -> () {
            needs Running throws [ReportServiceInvocationsAreSubscribed]
            wire 169(value)
        }

        /// Tells whether the MOM reports this federate's exceptions.
        GetExceptionReportingSwitch() -> bool {
            needs Running throws []
            wire 170()
        }

        /// Sets whether the MOM reports this federate's exceptions.
        SetExceptionReportingSwitch(value: bool) -> () {
            needs Running throws []
            wire 171(value)
        }

        /// Tells whether this federate's service reports go to a file.
        GetSendServiceReportsToFileSwitch() -> bool {
            needs Running throws []
            wire 172()
        }

        /// Sets whether this federate's service reports go to a file.
        SetSendServiceReportsToFileSwitch(value: bool) -> () {
            needs Running throws []
            wire 173(value)
        }

        /// Tells whether each discovery asks the owners for values.
        GetAutoProvideSwitch() -> bool {
            needs Running throws []
            wire 174()
        }

        /// Tells whether subscriptions are judged again at delivery.
        GetDelaySubscriptionEvaluationSwitch() -> bool {
            needs Running throws []
            wire 175()
        }

        /// Tells whether advisories are judged at the known class.
        GetAdvisoriesUseKnownClassSwitch() -> bool {
            needs Running throws []
            wire 176()
        }

        /// Tells whether regions may match more widely than they overlap.
        GetAllowRelaxedDdmSwitch = "getAllowRelaxedDDMSwitch" () -> bool {
            needs Running throws []
            wire 177()
        }

        /// Tells whether a constrained federate advances while nobody regulates.
        GetNonRegulatedGrantSwitch() -> bool {
            needs Running throws []
            wire 178()
        }
    }
}}}
