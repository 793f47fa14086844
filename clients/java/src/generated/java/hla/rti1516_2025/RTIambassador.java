// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

import hla.rti1516_2025.auth.Credentials;
import hla.rti1516_2025.exceptions.*;
import hla.rti1516_2025.time.*;
import java.util.Set;

/** The services, which a federate calls. Any thread may use it. */
public interface RTIambassador {
    /** Connects to the RTI that WSHLA_URL names, or else to one on this machine. */
    ConfigurationResult connect(FederateAmbassador federate, CallbackModel model) throws Unauthorized, ConnectionFailed,
            UnsupportedCallbackModel, AlreadyConnected, CallNotAllowedFromWithinCallback, RTIinternalError;

    /** Connects to the RTI that WSHLA_URL names, or else to the one in the configuration. */
    ConfigurationResult connect(FederateAmbassador federate, CallbackModel model, RtiConfiguration configuration)
            throws Unauthorized, ConnectionFailed, UnsupportedCallbackModel, AlreadyConnected,
            CallNotAllowedFromWithinCallback, RTIinternalError;

    /** Connects with credentials. */
    ConfigurationResult connect(FederateAmbassador federate, CallbackModel model, Credentials credentials)
            throws InvalidCredentials, Unauthorized, ConnectionFailed, UnsupportedCallbackModel, AlreadyConnected,
            CallNotAllowedFromWithinCallback, RTIinternalError;

    /** Connects with a configuration and credentials. */
    ConfigurationResult connect(FederateAmbassador federate, CallbackModel model, RtiConfiguration configuration,
            Credentials credentials) throws InvalidCredentials, Unauthorized, ConnectionFailed,
            UnsupportedCallbackModel, AlreadyConnected, CallNotAllowedFromWithinCallback, RTIinternalError;

    /** Runs one callback, after waiting up to this many seconds for it. Returns whether more are waiting. */
    boolean evokeCallback(double seconds) throws CallNotAllowedFromWithinCallback, RTIinternalError;

    /**
     * Runs callbacks until {@code leastSeconds} have passed and none is waiting, or until one ends after
     * {@code mostSeconds}. Returns whether more are waiting.
     */
    boolean evokeMultipleCallbacks(double leastSeconds, double mostSeconds) throws CallNotAllowedFromWithinCallback,
            RTIinternalError;

    /** Lets callbacks through again, starting with those that were held back. */
    void enableCallbacks() throws SaveInProgress, RestoreInProgress, RTIinternalError;

    /** Holds callbacks back. */
    void disableCallbacks() throws SaveInProgress, RestoreInProgress, RTIinternalError;

    /** Names this edition of the standard. */
    String getHLAversion();

    /** Gives the factory for the federation's time type. */
    LogicalTimeFactory<?, ?> getTimeFactory() throws FederateNotExecutionMember, NotConnected;

    /** Ends the session. The federate must have resigned. */
    void disconnect() throws FederateIsExecutionMember, CallNotAllowedFromWithinCallback, RTIinternalError;

    /** Creates a federation from FOM modules, with the standard MIM and `HLAfloat64Time` unless others are named. */
    void createFederationExecution(String federation, String module) throws InconsistentFOM, InvalidFOM,
            ErrorReadingFOM, CouldNotOpenFOM, FederationExecutionAlreadyExists, Unauthorized, NotConnected,
            RTIinternalError;

    /** Creates a federation from FOM modules, with the standard MIM and `HLAfloat64Time` unless others are named. */
    void createFederationExecution(String federation, String[] modules) throws InconsistentFOM, InvalidFOM,
            ErrorReadingFOM, CouldNotOpenFOM, FederationExecutionAlreadyExists, Unauthorized, NotConnected,
            RTIinternalError;

    /** Creates a federation from FOM modules, with the standard MIM and `HLAfloat64Time` unless others are named. */
    void createFederationExecution(String federation, String[] modules, String timeImplementation)
            throws InconsistentFOM, InvalidFOM, ErrorReadingFOM, CouldNotOpenFOM, FederationExecutionAlreadyExists,
            Unauthorized, CouldNotCreateLogicalTimeFactory, NotConnected, RTIinternalError;

    /** Creates a federation from FOM modules, with the standard MIM and `HLAfloat64Time` unless others are named. */
    void createFederationExecution(String federation, String module, String timeImplementation) throws InconsistentFOM,
            InvalidFOM, ErrorReadingFOM, CouldNotOpenFOM, FederationExecutionAlreadyExists, Unauthorized,
            CouldNotCreateLogicalTimeFactory, NotConnected, RTIinternalError;

    /** Creates a federation from FOM modules, with the standard MIM and `HLAfloat64Time` unless others are named. */
    void createFederationExecutionWithMIM(String federation, String[] modules, String mim) throws InconsistentFOM,
            InvalidFOM, ErrorReadingFOM, CouldNotOpenFOM, FederationExecutionAlreadyExists, Unauthorized, InvalidMIM,
            ErrorReadingMIM, CouldNotOpenMIM, DesignatorIsHLAstandardMIM, NotConnected, RTIinternalError;

    /** Creates a federation from FOM modules, with the standard MIM and `HLAfloat64Time` unless others are named. */
    void createFederationExecutionWithMIM(String federation, String[] modules, String mim, String timeImplementation)
            throws InconsistentFOM, InvalidFOM, ErrorReadingFOM, CouldNotOpenFOM, FederationExecutionAlreadyExists,
            Unauthorized, CouldNotCreateLogicalTimeFactory, InvalidMIM, ErrorReadingMIM, CouldNotOpenMIM,
            DesignatorIsHLAstandardMIM, NotConnected, RTIinternalError;

    /** Destroys a federation that has no members. */
    void destroyFederationExecution(String federation) throws FederatesCurrentlyJoined, FederationExecutionDoesNotExist,
            Unauthorized, NotConnected, RTIinternalError;

    /** Asks for `reportFederationExecutions`. */
    void listFederationExecutions() throws NotConnected, RTIinternalError;

    /** Asks for `reportFederationExecutionMembers`. */
    void listFederationExecutionMembers(String federation) throws NotConnected, RTIinternalError;

    /** Joins a federation and adds any modules to its FOM. Without a name, the RTI picks one. */
    FederateHandle joinFederationExecution(String federateType, String federation)
            throws CouldNotCreateLogicalTimeFactory, FederationExecutionDoesNotExist, SaveInProgress, RestoreInProgress,
            FederateAlreadyExecutionMember, Unauthorized, CallNotAllowedFromWithinCallback, NotConnected,
            RTIinternalError;

    /** Joins a federation and adds any modules to its FOM. Without a name, the RTI picks one. */
    FederateHandle joinFederationExecution(String federateType, String federation, String[] modules)
            throws CouldNotCreateLogicalTimeFactory, FederationExecutionDoesNotExist, SaveInProgress, RestoreInProgress,
            FederateAlreadyExecutionMember, Unauthorized, CallNotAllowedFromWithinCallback, InconsistentFOM, InvalidFOM,
            ErrorReadingFOM, CouldNotOpenFOM, NotConnected, RTIinternalError;

    /** Joins a federation and adds any modules to its FOM. Without a name, the RTI picks one. */
    FederateHandle joinFederationExecution(String name, String federateType, String federation)
            throws CouldNotCreateLogicalTimeFactory, FederationExecutionDoesNotExist, SaveInProgress, RestoreInProgress,
            FederateAlreadyExecutionMember, Unauthorized, CallNotAllowedFromWithinCallback, FederateNameAlreadyInUse,
            NotConnected, RTIinternalError;

    /** Joins a federation and adds any modules to its FOM. Without a name, the RTI picks one. */
    FederateHandle joinFederationExecution(String name, String federateType, String federation, String[] modules)
            throws CouldNotCreateLogicalTimeFactory, FederationExecutionDoesNotExist, SaveInProgress, RestoreInProgress,
            FederateAlreadyExecutionMember, Unauthorized, CallNotAllowedFromWithinCallback, InconsistentFOM, InvalidFOM,
            ErrorReadingFOM, CouldNotOpenFOM, FederateNameAlreadyInUse, NotConnected, RTIinternalError;

    /** Leaves the federation. */
    void resignFederationExecution(ResignAction action) throws InvalidResignAction, OwnershipAcquisitionPending,
            FederateOwnsAttributes, CallNotAllowedFromWithinCallback, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Announces a synchronization point to some federates, or to all. */
    void registerFederationSynchronizationPoint(String label, byte[] tag) throws SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Announces a synchronization point to some federates, or to all. */
    void registerFederationSynchronizationPoint(String label, byte[] tag, FederateHandleSet federates)
            throws InvalidFederateHandle, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Reports that this federate has reached a point. */
    void synchronizationPointAchieved(String label) throws SynchronizationPointLabelNotAnnounced, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Reports that this federate has reached a point. */
    void synchronizationPointAchieved(String label, boolean successfully) throws SynchronizationPointLabelNotAnnounced,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Starts a save, now or at a logical time. */
    void requestFederationSave(String label) throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Starts a save, now or at a logical time. */
    void requestFederationSave(String label, LogicalTime<?, ?> time) throws LogicalTimeAlreadyPassed,
            InvalidLogicalTime, FederateUnableToUseTime, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Reports that this federate has started to save its state. */
    void federateSaveBegun() throws SaveNotInitiated, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Reports that this federate has saved its state. */
    void federateSaveComplete() throws FederateHasNotBegunSave, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Reports that this federate could not save its state. */
    void federateSaveNotComplete() throws FederateHasNotBegunSave, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Ends the running save as failed. */
    void abortFederationSave() throws SaveNotInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks for `federationSaveStatusResponse`. */
    void queryFederationSaveStatus() throws RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Starts to restore a save. */
    void requestFederationRestore(String label) throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Reports that this federate has restored its state. */
    void federateRestoreComplete() throws RestoreNotRequested, SaveInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Reports that this federate could not restore its state. */
    void federateRestoreNotComplete() throws RestoreNotRequested, SaveInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Ends the running restore as failed. */
    void abortFederationRestore() throws RestoreNotInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Asks for `federationRestoreStatusResponse`. */
    void queryFederationRestoreStatus() throws SaveInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Declares attributes that this federate may own at a class. */
    void publishObjectClassAttributes(ObjectClassHandle objectClass, AttributeHandleSet attributes)
            throws AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Withdraws published attributes, or the whole class, and gives up their ownership. */
    void unpublishObjectClass(ObjectClassHandle objectClass) throws OwnershipAcquisitionPending, ObjectClassNotDefined,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Withdraws published attributes, or the whole class, and gives up their ownership. */
    void unpublishObjectClassAttributes(ObjectClassHandle objectClass, AttributeHandleSet attributes)
            throws OwnershipAcquisitionPending, AttributeNotDefined, ObjectClassNotDefined, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Declares an interaction class that this federate may send. */
    void publishInteractionClass(InteractionClassHandle interactionClass) throws InteractionClassNotDefined,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Withdraws a published interaction class. */
    void unpublishInteractionClass(InteractionClassHandle interactionClass) throws InteractionClassNotDefined,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Declares interactions that this federate may direct at objects of a class. */
    void publishObjectClassDirectedInteractions(ObjectClassHandle objectClass, InteractionClassHandleSet interactions)
            throws InteractionClassNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Withdraws some directed interactions of a class, or all. */
    void unpublishObjectClassDirectedInteractions(ObjectClassHandle objectClass) throws ObjectClassNotDefined,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Withdraws some directed interactions of a class, or all. */
    void unpublishObjectClassDirectedInteractions(ObjectClassHandle objectClass, InteractionClassHandleSet interactions)
            throws ObjectClassNotDefined, InteractionClassNotDefined, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks for the objects of a class and these attributes' updates, at most at a named rate. */
    void subscribeObjectClassAttributes(ObjectClassHandle objectClass, AttributeHandleSet attributes)
            throws AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks for the objects of a class and these attributes' updates, at most at a named rate. */
    void subscribeObjectClassAttributesPassively(ObjectClassHandle objectClass, AttributeHandleSet attributes)
            throws AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks for the objects of a class and these attributes' updates, at most at a named rate. */
    void subscribeObjectClassAttributes(ObjectClassHandle objectClass, AttributeHandleSet attributes, String rate)
            throws AttributeNotDefined, ObjectClassNotDefined, InvalidUpdateRateDesignator, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks for the objects of a class and these attributes' updates, at most at a named rate. */
    void subscribeObjectClassAttributesPassively(ObjectClassHandle objectClass, AttributeHandleSet attributes,
            String rate) throws AttributeNotDefined, ObjectClassNotDefined, InvalidUpdateRateDesignator, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Withdraws subscribed attributes, or the whole class. */
    void unsubscribeObjectClass(ObjectClassHandle objectClass) throws ObjectClassNotDefined, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Withdraws subscribed attributes, or the whole class. */
    void unsubscribeObjectClassAttributes(ObjectClassHandle objectClass, AttributeHandleSet attributes)
            throws AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks for the interactions of a class and its subclasses. */
    void subscribeInteractionClass(InteractionClassHandle interactionClass)
            throws FederateServiceInvocationsAreBeingReportedViaMOM, InteractionClassNotDefined, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks for the interactions of a class and its subclasses. */
    void subscribeInteractionClassPassively(InteractionClassHandle interactionClass)
            throws FederateServiceInvocationsAreBeingReportedViaMOM, InteractionClassNotDefined, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Withdraws a subscribed interaction class. */
    void unsubscribeInteractionClass(InteractionClassHandle interactionClass) throws InteractionClassNotDefined,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /**
     * Asks for interactions directed at objects that this federate owns a part of or, universally, at all that it
     * knows.
     */
    void subscribeObjectClassDirectedInteractions(ObjectClassHandle objectClass, InteractionClassHandleSet interactions)
            throws InteractionClassNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /**
     * Asks for interactions directed at objects that this federate owns a part of or, universally, at all that it
     * knows.
     */
    void subscribeObjectClassDirectedInteractionsUniversally(ObjectClassHandle objectClass,
            InteractionClassHandleSet interactions) throws InteractionClassNotDefined, ObjectClassNotDefined,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Withdraws the subscription to some directed interactions of a class, or to all. */
    void unsubscribeObjectClassDirectedInteractions(ObjectClassHandle objectClass) throws ObjectClassNotDefined,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Withdraws the subscription to some directed interactions of a class, or to all. */
    void unsubscribeObjectClassDirectedInteractions(ObjectClassHandle objectClass,
            InteractionClassHandleSet interactions) throws ObjectClassNotDefined, InteractionClassNotDefined,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks for the right to register an object under a name. A callback answers. */
    void reserveObjectInstanceName(String name) throws IllegalName, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Gives up a reserved name. */
    void releaseObjectInstanceName(String name) throws ObjectInstanceNameNotReserved, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks for several names at once. A callback answers. */
    void reserveMultipleObjectInstanceNames(Set<String> names) throws IllegalName, NameSetWasEmpty, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Gives up several reserved names. */
    void releaseMultipleObjectInstanceNames(Set<String> names) throws ObjectInstanceNameNotReserved, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Creates an object of a published class, under a reserved name or one that the RTI picks. */
    ObjectInstanceHandle registerObjectInstance(ObjectClassHandle objectClass) throws ObjectClassNotPublished,
            ObjectClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Creates an object of a published class, under a reserved name or one that the RTI picks. */
    ObjectInstanceHandle registerObjectInstance(ObjectClassHandle objectClass, String name)
            throws ObjectClassNotPublished, ObjectClassNotDefined, ObjectInstanceNameInUse,
            ObjectInstanceNameNotReserved, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Sends new values of owned attributes. */
    void updateAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag)
            throws AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Sends new values of owned attributes. */
    MessageRetractionReturn updateAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values,
            byte[] tag, LogicalTime<?, ?> time) throws AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown,
            InvalidLogicalTime, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Sends an interaction of a published class. */
    void sendInteraction(InteractionClassHandle interactionClass, ParameterHandleValueMap values, byte[] tag)
            throws InteractionClassNotPublished, InteractionParameterNotDefined, InteractionClassNotDefined,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Sends an interaction of a published class. */
    MessageRetractionReturn sendInteraction(InteractionClassHandle interactionClass, ParameterHandleValueMap values,
            byte[] tag, LogicalTime<?, ?> time) throws InteractionClassNotPublished, InteractionParameterNotDefined,
            InteractionClassNotDefined, InvalidLogicalTime, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Sends an interaction that is aimed at one object. */
    void sendDirectedInteraction(InteractionClassHandle interactionClass, ObjectInstanceHandle object,
            ParameterHandleValueMap values, byte[] tag) throws ObjectInstanceNotKnown, InteractionClassNotPublished,
            InteractionParameterNotDefined, InteractionClassNotDefined, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Sends an interaction that is aimed at one object. */
    MessageRetractionReturn sendDirectedInteraction(InteractionClassHandle interactionClass,
            ObjectInstanceHandle object, ParameterHandleValueMap values, byte[] tag, LogicalTime<?, ?> time)
            throws ObjectInstanceNotKnown, InteractionClassNotPublished, InteractionParameterNotDefined,
            InteractionClassNotDefined, InvalidLogicalTime, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Deletes an object from the federation. */
    void deleteObjectInstance(ObjectInstanceHandle object, byte[] tag) throws DeletePrivilegeNotHeld,
            ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Deletes an object from the federation. */
    MessageRetractionReturn deleteObjectInstance(ObjectInstanceHandle object, byte[] tag, LogicalTime<?, ?> time)
            throws DeletePrivilegeNotHeld, ObjectInstanceNotKnown, InvalidLogicalTime, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Forgets an object, so that it can be discovered anew. */
    void localDeleteObjectInstance(ObjectInstanceHandle object) throws OwnershipAcquisitionPending,
            FederateOwnsAttributes, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks the owners of an object's attributes to send their values. */
    void requestAttributeValueUpdate(ObjectInstanceHandle object, AttributeHandleSet attributes, byte[] tag)
            throws AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks for the values of every object of a class and its subclasses. */
    void requestAttributeValueUpdate(ObjectClassHandle objectClass, AttributeHandleSet attributes, byte[] tag)
            throws AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Changes how owned attributes of one object travel. */
    void requestAttributeTransportationTypeChange(ObjectInstanceHandle object, AttributeHandleSet attributes,
            TransportationTypeHandle transportation) throws AttributeAlreadyBeingChanged, AttributeNotOwned,
            AttributeNotDefined, ObjectInstanceNotKnown, InvalidTransportationTypeHandle, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Changes how attributes travel that this federate comes to own later. */
    void changeDefaultAttributeTransportationType(ObjectClassHandle objectClass, AttributeHandleSet attributes,
            TransportationTypeHandle transportation) throws AttributeNotDefined, ObjectClassNotDefined,
            InvalidTransportationTypeHandle, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Asks for `reportAttributeTransportationType`. */
    void queryAttributeTransportationType(ObjectInstanceHandle object, AttributeHandle attribute)
            throws AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Changes how this federate's interactions of a class travel. */
    void requestInteractionTransportationTypeChange(InteractionClassHandle interactionClass,
            TransportationTypeHandle transportation) throws InteractionClassAlreadyBeingChanged,
            InteractionClassNotPublished, InteractionClassNotDefined, InvalidTransportationTypeHandle, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks for `reportInteractionTransportationType`. */
    void queryInteractionTransportationType(FederateHandle federate, InteractionClassHandle interactionClass)
            throws InteractionClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Gives up attributes at once, with or without a taker. */
    void unconditionalAttributeOwnershipDivestiture(ObjectInstanceHandle object, AttributeHandleSet attributes,
            byte[] tag) throws AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Offers attributes, and keeps them until a taker is confirmed. */
    void negotiatedAttributeOwnershipDivestiture(ObjectInstanceHandle object, AttributeHandleSet attributes, byte[] tag)
            throws AttributeAlreadyBeingDivested, AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Hands offered attributes over to their taker. */
    void confirmDivestiture(ObjectInstanceHandle object, AttributeHandleSet attributes, byte[] tag)
            throws NoAcquisitionPending, AttributeDivestitureWasNotRequested, AttributeNotOwned, AttributeNotDefined,
            ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Asks for attributes, and asks their owners to release them. */
    void attributeOwnershipAcquisition(ObjectInstanceHandle object, AttributeHandleSet attributes, byte[] tag)
            throws AttributeNotPublished, ObjectClassNotPublished, FederateOwnsAttributes, AttributeNotDefined,
            ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Takes those of the attributes that are unowned or on offer. */
    void attributeOwnershipAcquisitionIfAvailable(ObjectInstanceHandle object, AttributeHandleSet attributes,
            byte[] tag) throws AttributeAlreadyBeingAcquired, AttributeNotPublished, ObjectClassNotPublished,
            FederateOwnsAttributes, AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Refuses to release attributes. */
    void attributeOwnershipReleaseDenied(ObjectInstanceHandle object, AttributeHandleSet attributes, byte[] tag)
            throws AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Gives up, and returns, those of the attributes that another federate wants. */
    AttributeHandleSet attributeOwnershipDivestitureIfWanted(ObjectInstanceHandle object, AttributeHandleSet attributes,
            byte[] tag) throws AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Takes back an offer of attributes. */
    void cancelNegotiatedAttributeOwnershipDivestiture(ObjectInstanceHandle object, AttributeHandleSet attributes)
            throws AttributeDivestitureWasNotRequested, AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Takes back a request for attributes. */
    void cancelAttributeOwnershipAcquisition(ObjectInstanceHandle object, AttributeHandleSet attributes)
            throws AttributeAcquisitionWasNotRequested, AttributeAlreadyOwned, AttributeNotDefined,
            ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Asks who owns attributes. Callbacks answer. */
    void queryAttributeOwnership(ObjectInstanceHandle object, AttributeHandleSet attributes) throws AttributeNotDefined,
            ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Tells whether this federate owns an attribute. */
    boolean isAttributeOwnedByFederate(ObjectInstanceHandle object, AttributeHandle attribute)
            throws AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Lets this federate send in timestamp order, at least `lookahead` ahead of its time. */
    void enableTimeRegulation(LogicalTimeInterval<?> lookahead) throws InvalidLookahead, InTimeAdvancingState,
            RequestForTimeRegulationPending, TimeRegulationAlreadyEnabled, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Stops this federate from holding back the time of others. */
    void disableTimeRegulation() throws TimeRegulationIsNotEnabled, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Lets this federate receive in timestamp order. */
    void enableTimeConstrained() throws InTimeAdvancingState, RequestForTimeConstrainedPending,
            TimeConstrainedAlreadyEnabled, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Lets this federate advance freely and receive everything as it arrives. */
    void disableTimeConstrained() throws TimeConstrainedIsNotEnabled, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks to advance to a time, after every message up to and including it. */
    void timeAdvanceRequest(LogicalTime<?, ?> time) throws LogicalTimeAlreadyPassed, InvalidLogicalTime,
            InTimeAdvancingState, RequestForTimeRegulationPending, RequestForTimeConstrainedPending, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks to advance to a time, at which more messages may still be sent and received. */
    void timeAdvanceRequestAvailable(LogicalTime<?, ?> time) throws LogicalTimeAlreadyPassed, InvalidLogicalTime,
            InTimeAdvancingState, RequestForTimeRegulationPending, RequestForTimeConstrainedPending, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks to advance to the next timestamp-ordered message, or to a time if that comes first. */
    void nextMessageRequest(LogicalTime<?, ?> time) throws LogicalTimeAlreadyPassed, InvalidLogicalTime,
            InTimeAdvancingState, RequestForTimeRegulationPending, RequestForTimeConstrainedPending, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** As `nextMessageRequest`, but more messages may follow at the granted time. */
    void nextMessageRequestAvailable(LogicalTime<?, ?> time) throws LogicalTimeAlreadyPassed, InvalidLogicalTime,
            InTimeAdvancingState, RequestForTimeRegulationPending, RequestForTimeConstrainedPending, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Takes every queued message now, and advances as far toward a time as is safe. */
    void flushQueueRequest(LogicalTime<?, ?> time) throws LogicalTimeAlreadyPassed, InvalidLogicalTime,
            InTimeAdvancingState, RequestForTimeRegulationPending, RequestForTimeConstrainedPending, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Lets receive-order messages reach this constrained federate between advances too. */
    void enableAsynchronousDelivery() throws AsynchronousDeliveryAlreadyEnabled, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Holds receive-order messages until this constrained federate advances. */
    void disableAsynchronousDelivery() throws AsynchronousDeliveryAlreadyDisabled, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Gives the greatest available logical time: the bound that the other regulators set. */
    TimeQueryReturn queryGALT() throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Gives this federate's logical time. */
    LogicalTime<?, ?> queryLogicalTime() throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Gives the least timestamp that this federate may yet receive. */
    TimeQueryReturn queryLITS() throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Changes the lookahead. A smaller one phases in as time advances. */
    void modifyLookahead(LogicalTimeInterval<?> lookahead) throws InvalidLookahead, InTimeAdvancingState,
            TimeRegulationIsNotEnabled, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Gives the lookahead now in force. */
    LogicalTimeInterval<?> queryLookahead() throws TimeRegulationIsNotEnabled, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Takes back a message that was sent in timestamp order. */
    void retract(MessageRetractionHandle retraction) throws MessageCanNoLongerBeRetracted,
            InvalidMessageRetractionHandle, TimeRegulationIsNotEnabled, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Changes the preferred order of owned attributes of one object. */
    void changeAttributeOrderType(ObjectInstanceHandle object, AttributeHandleSet attributes, OrderType order)
            throws AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Changes the preferred order of attributes that this federate comes to own later. */
    void changeDefaultAttributeOrderType(ObjectClassHandle objectClass, AttributeHandleSet attributes, OrderType order)
            throws AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Changes the preferred order of this federate's interactions of a class. */
    void changeInteractionOrderType(InteractionClassHandle interactionClass, OrderType order)
            throws InteractionClassNotPublished, InteractionClassNotDefined, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Creates a region over some dimensions. Set and commit its ranges before use. */
    RegionHandle createRegion(DimensionHandleSet dimensions) throws InvalidDimensionHandle, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Puts the ranges that were set into effect. */
    void commitRegionModifications(RegionHandleSet regions) throws RegionNotCreatedByThisFederate, InvalidRegion,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Deletes a region that is not in use. */
    void deleteRegion(RegionHandle region) throws RegionInUseForUpdateOrSubscription, RegionNotCreatedByThisFederate,
            InvalidRegion, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Creates an object whose attributes have update regions. */
    ObjectInstanceHandle registerObjectInstanceWithRegions(ObjectClassHandle objectClass,
            AttributeSetRegionSetPairList regions) throws InvalidRegionContext, RegionNotCreatedByThisFederate,
            InvalidRegion, AttributeNotPublished, ObjectClassNotPublished, AttributeNotDefined, ObjectClassNotDefined,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Creates an object whose attributes have update regions. */
    ObjectInstanceHandle registerObjectInstanceWithRegions(ObjectClassHandle objectClass,
            AttributeSetRegionSetPairList regions, String name) throws InvalidRegionContext,
            RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotPublished, ObjectClassNotPublished,
            AttributeNotDefined, ObjectClassNotDefined, ObjectInstanceNameInUse, ObjectInstanceNameNotReserved,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Adds update regions to attributes of an object. */
    void associateRegionsForUpdates(ObjectInstanceHandle object, AttributeSetRegionSetPairList regions)
            throws InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined,
            ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Removes update regions from attributes of an object. */
    void unassociateRegionsForUpdates(ObjectInstanceHandle object, AttributeSetRegionSetPairList regions)
            throws RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined, ObjectInstanceNotKnown,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Subscribes to attributes whose update regions overlap these. */
    void subscribeObjectClassAttributesWithRegions(ObjectClassHandle objectClass, AttributeSetRegionSetPairList regions)
            throws InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined,
            ObjectClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Subscribes to attributes whose update regions overlap these. */
    void subscribeObjectClassAttributesPassivelyWithRegions(ObjectClassHandle objectClass,
            AttributeSetRegionSetPairList regions) throws InvalidRegionContext, RegionNotCreatedByThisFederate,
            InvalidRegion, AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Subscribes to attributes whose update regions overlap these. */
    void subscribeObjectClassAttributesWithRegions(ObjectClassHandle objectClass, AttributeSetRegionSetPairList regions,
            String rate) throws InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion,
            AttributeNotDefined, ObjectClassNotDefined, InvalidUpdateRateDesignator, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Subscribes to attributes whose update regions overlap these. */
    void subscribeObjectClassAttributesPassivelyWithRegions(ObjectClassHandle objectClass,
            AttributeSetRegionSetPairList regions, String rate) throws InvalidRegionContext,
            RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined, ObjectClassNotDefined,
            InvalidUpdateRateDesignator, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Removes regions from the subscriptions to attributes. */
    void unsubscribeObjectClassAttributesWithRegions(ObjectClassHandle objectClass,
            AttributeSetRegionSetPairList regions) throws RegionNotCreatedByThisFederate, InvalidRegion,
            AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Subscribes to interactions that are sent in regions overlapping these. */
    void subscribeInteractionClassWithRegions(InteractionClassHandle interactionClass, RegionHandleSet regions)
            throws FederateServiceInvocationsAreBeingReportedViaMOM, InvalidRegionContext,
            RegionNotCreatedByThisFederate, InvalidRegion, InteractionClassNotDefined, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Subscribes to interactions that are sent in regions overlapping these. */
    void subscribeInteractionClassPassivelyWithRegions(InteractionClassHandle interactionClass, RegionHandleSet regions)
            throws FederateServiceInvocationsAreBeingReportedViaMOM, InvalidRegionContext,
            RegionNotCreatedByThisFederate, InvalidRegion, InteractionClassNotDefined, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Removes regions from the subscription to an interaction class. */
    void unsubscribeInteractionClassWithRegions(InteractionClassHandle interactionClass, RegionHandleSet regions)
            throws RegionNotCreatedByThisFederate, InvalidRegion, InteractionClassNotDefined, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Sends an interaction to the subscribers whose regions overlap these. */
    void sendInteractionWithRegions(InteractionClassHandle interactionClass, ParameterHandleValueMap values,
            RegionHandleSet regions, byte[] tag) throws InvalidRegionContext, RegionNotCreatedByThisFederate,
            InvalidRegion, InteractionClassNotPublished, InteractionParameterNotDefined, InteractionClassNotDefined,
            SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Sends an interaction to the subscribers whose regions overlap these. */
    MessageRetractionReturn sendInteractionWithRegions(InteractionClassHandle interactionClass,
            ParameterHandleValueMap values, RegionHandleSet regions, byte[] tag, LogicalTime<?, ?> time)
            throws InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, InteractionClassNotPublished,
            InteractionParameterNotDefined, InteractionClassNotDefined, InvalidLogicalTime, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Asks for the values of attributes whose update regions overlap these. */
    void requestAttributeValueUpdateWithRegions(ObjectClassHandle objectClass, AttributeSetRegionSetPairList regions,
            byte[] tag) throws InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined,
            ObjectClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Finds a member by its name. */
    FederateHandle getFederateHandle(String name) throws NameNotFound, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Gives a federate's name. */
    String getFederateName(FederateHandle federate) throws InvalidFederateHandle, FederateHandleNotKnown,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Finds an object class by its dotted name, with or without the root, or by its last name alone. */
    ObjectClassHandle getObjectClassHandle(String name) throws NameNotFound, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Gives an object class's full name. */
    String getObjectClassName(ObjectClassHandle objectClass) throws InvalidObjectClassHandle,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Gives the class at which this federate knows an object. */
    ObjectClassHandle getKnownObjectClassHandle(ObjectInstanceHandle object) throws ObjectInstanceNotKnown,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Finds a known object by its name. */
    ObjectInstanceHandle getObjectInstanceHandle(String name) throws ObjectInstanceNotKnown, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Gives a known object's name. */
    String getObjectInstanceName(ObjectInstanceHandle object) throws ObjectInstanceNotKnown, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Finds an attribute of a class, inherited ones included. */
    AttributeHandle getAttributeHandle(ObjectClassHandle objectClass, String name) throws NameNotFound,
            InvalidObjectClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Gives an attribute's name. */
    String getAttributeName(ObjectClassHandle objectClass, AttributeHandle attribute) throws AttributeNotDefined,
            InvalidAttributeHandle, InvalidObjectClassHandle, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Gives a named update rate in hertz. */
    double getUpdateRateValue(String rate) throws InvalidUpdateRateDesignator, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Gives the rate in hertz to which an attribute is reduced for this federate, or 0. */
    double getUpdateRateValueForAttribute(ObjectInstanceHandle object, AttributeHandle attribute)
            throws ObjectInstanceNotKnown, AttributeNotDefined, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Finds an interaction class by its dotted name, with or without the root, or by its last name alone. */
    InteractionClassHandle getInteractionClassHandle(String name) throws NameNotFound, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Gives an interaction class's full name. */
    String getInteractionClassName(InteractionClassHandle interactionClass) throws InvalidInteractionClassHandle,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Finds a parameter of a class, inherited ones included. */
    ParameterHandle getParameterHandle(InteractionClassHandle interactionClass, String name) throws NameNotFound,
            InvalidInteractionClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Gives a parameter's name. */
    String getParameterName(InteractionClassHandle interactionClass, ParameterHandle parameter)
            throws InteractionParameterNotDefined, InvalidParameterHandle, InvalidInteractionClassHandle,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Finds an order type by its name. */
    OrderType getOrderType(String name) throws InvalidOrderName, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Gives an order type's name. */
    String getOrderName(OrderType order) throws InvalidOrderType, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Finds a transportation type by its name. */
    TransportationTypeHandle getTransportationTypeHandle(String name) throws InvalidTransportationName,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Gives a transportation type's name. */
    String getTransportationTypeName(TransportationTypeHandle transportation) throws InvalidTransportationTypeHandle,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Gives the dimensions that regions may have for an object class. */
    DimensionHandleSet getAvailableDimensionsForObjectClass(ObjectClassHandle objectClass)
            throws InvalidObjectClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Gives the dimensions that regions may have for an interaction class. */
    DimensionHandleSet getAvailableDimensionsForInteractionClass(InteractionClassHandle interactionClass)
            throws InvalidInteractionClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Finds a dimension by its name. */
    DimensionHandle getDimensionHandle(String name) throws NameNotFound, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Gives a dimension's name. */
    String getDimensionName(DimensionHandle dimension) throws InvalidDimensionHandle, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Gives the end of a dimension's range. */
    long getDimensionUpperBound(DimensionHandle dimension) throws InvalidDimensionHandle, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Gives a region's dimensions. */
    DimensionHandleSet getDimensionHandleSet(RegionHandle region) throws InvalidRegion, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Gives a region's range in one dimension. */
    RangeBounds getRangeBounds(RegionHandle region, DimensionHandle dimension)
            throws RegionDoesNotContainSpecifiedDimension, InvalidRegion, SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Sets a region's range in one dimension, to take effect at the next commit. */
    void setRangeBounds(RegionHandle region, DimensionHandle dimension, RangeBounds bounds) throws InvalidRangeBound,
            RegionDoesNotContainSpecifiedDimension, RegionNotCreatedByThisFederate, InvalidRegion, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Gives a service group's point in the MOM's dimension. */
    long normalizeServiceGroup(ServiceGroup group) throws InvalidServiceGroup, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Gives a federate's point in the MOM's dimension. */
    long normalizeFederateHandle(FederateHandle federate) throws InvalidFederateHandle, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Gives an object class's point in the MOM's dimension. */
    long normalizeObjectClassHandle(ObjectClassHandle objectClass) throws InvalidObjectClassHandle,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Gives an interaction class's point in the MOM's dimension. */
    long normalizeInteractionClassHandle(InteractionClassHandle interactionClass) throws InvalidInteractionClassHandle,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Gives an object's point in the MOM's dimension. */
    long normalizeObjectInstanceHandle(ObjectInstanceHandle object) throws InvalidObjectInstanceHandle,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Tells whether this federate is told when to start and stop registering objects. */
    boolean getObjectClassRelevanceAdvisorySwitch() throws SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Sets whether this federate is told when to start and stop registering objects. */
    void setObjectClassRelevanceAdvisorySwitch(boolean value) throws SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Tells whether this federate is told when to turn updates on and off. */
    boolean getAttributeRelevanceAdvisorySwitch() throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Sets whether this federate is told when to turn updates on and off. */
    void setAttributeRelevanceAdvisorySwitch(boolean value) throws SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Tells whether this federate is told when attributes enter and leave its scope. */
    boolean getAttributeScopeAdvisorySwitch() throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Sets whether this federate is told when attributes enter and leave its scope. */
    void setAttributeScopeAdvisorySwitch(boolean value) throws SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Tells whether this federate is told when to turn interactions on and off. */
    boolean getInteractionRelevanceAdvisorySwitch() throws SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Sets whether this federate is told when to turn interactions on and off. */
    void setInteractionRelevanceAdvisorySwitch(boolean value) throws SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Tells whether messages reach this federate with the regions that they were sent in. */
    boolean getConveyRegionDesignatorSetsSwitch() throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Sets whether messages reach this federate with the regions that they were sent in. */
    void setConveyRegionDesignatorSetsSwitch(boolean value) throws SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Gives the action with which the RTI resigns this federate if it is lost. */
    ResignAction getAutomaticResignDirective() throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Sets the action with which the RTI resigns this federate if it is lost. */
    void setAutomaticResignDirective(ResignAction value) throws SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Tells whether the MOM reports this federate's calls and callbacks. */
    boolean getServiceReportingSwitch() throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Sets whether the MOM reports this federate's calls and callbacks. */
    void setServiceReportingSwitch(boolean value) throws ReportServiceInvocationsAreSubscribed, SaveInProgress,
            RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Tells whether the MOM reports this federate's exceptions. */
    boolean getExceptionReportingSwitch() throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Sets whether the MOM reports this federate's exceptions. */
    void setExceptionReportingSwitch(boolean value) throws SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Tells whether this federate's service reports go to a file. */
    boolean getSendServiceReportsToFileSwitch() throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Sets whether this federate's service reports go to a file. */
    void setSendServiceReportsToFileSwitch(boolean value) throws SaveInProgress, RestoreInProgress,
            FederateNotExecutionMember, NotConnected, RTIinternalError;

    /** Tells whether each discovery asks the owners for values. */
    boolean getAutoProvideSwitch() throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
            RTIinternalError;

    /** Tells whether subscriptions are judged again at delivery. */
    boolean getDelaySubscriptionEvaluationSwitch() throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Tells whether advisories are judged at the known class. */
    boolean getAdvisoriesUseKnownClassSwitch() throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Tells whether regions may match more widely than they overlap. */
    boolean getAllowRelaxedDDMSwitch() throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Tells whether a constrained federate advances while nobody regulates. */
    boolean getNonRegulatedGrantSwitch() throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
            NotConnected, RTIinternalError;

    /** Gives the factory of {@link AttributeHandle}. */
    AttributeHandleFactory getAttributeHandleFactory() throws FederateNotExecutionMember, NotConnected;

    /** Gives the factory of {@link AttributeHandleSet}. */
    AttributeHandleSetFactory getAttributeHandleSetFactory() throws FederateNotExecutionMember, NotConnected;

    /** Gives the factory of {@link AttributeHandleValueMap}. */
    AttributeHandleValueMapFactory getAttributeHandleValueMapFactory() throws FederateNotExecutionMember, NotConnected;

    /** Gives the factory of {@link AttributeSetRegionSetPairList}. */
    AttributeSetRegionSetPairListFactory getAttributeSetRegionSetPairListFactory() throws FederateNotExecutionMember,
            NotConnected;

    /** Gives the factory of {@link DimensionHandle}. */
    DimensionHandleFactory getDimensionHandleFactory() throws FederateNotExecutionMember, NotConnected;

    /** Gives the factory of {@link DimensionHandleSet}. */
    DimensionHandleSetFactory getDimensionHandleSetFactory() throws FederateNotExecutionMember, NotConnected;

    /** Gives the factory of {@link FederateHandle}. */
    FederateHandleFactory getFederateHandleFactory() throws FederateNotExecutionMember, NotConnected;

    /** Gives the factory of {@link FederateHandleSet}. */
    FederateHandleSetFactory getFederateHandleSetFactory() throws FederateNotExecutionMember, NotConnected;

    /** Gives the factory of {@link InteractionClassHandle}. */
    InteractionClassHandleFactory getInteractionClassHandleFactory() throws FederateNotExecutionMember, NotConnected;

    /** Gives the factory of {@link InteractionClassHandleSet}. */
    InteractionClassHandleSetFactory getInteractionClassHandleSetFactory() throws FederateNotExecutionMember,
            NotConnected;

    /** Gives the factory of {@link MessageRetractionHandle}. */
    MessageRetractionHandleFactory getMessageRetractionHandleFactory() throws FederateNotExecutionMember, NotConnected;

    /** Gives the factory of {@link ObjectClassHandle}. */
    ObjectClassHandleFactory getObjectClassHandleFactory() throws FederateNotExecutionMember, NotConnected;

    /** Gives the factory of {@link ObjectInstanceHandle}. */
    ObjectInstanceHandleFactory getObjectInstanceHandleFactory() throws FederateNotExecutionMember, NotConnected;

    /** Gives the factory of {@link ParameterHandle}. */
    ParameterHandleFactory getParameterHandleFactory() throws FederateNotExecutionMember, NotConnected;

    /** Gives the factory of {@link ParameterHandleValueMap}. */
    ParameterHandleValueMapFactory getParameterHandleValueMapFactory() throws FederateNotExecutionMember, NotConnected;

    /** Gives the factory of {@link RegionHandle}. */
    RegionHandleFactory getRegionHandleFactory() throws FederateNotExecutionMember, NotConnected;

    /** Gives the factory of {@link RegionHandleSet}. */
    RegionHandleSetFactory getRegionHandleSetFactory() throws FederateNotExecutionMember, NotConnected;

    /** Gives the factory of {@link TransportationTypeHandle}. */
    TransportationTypeHandleFactory getTransportationTypeHandleFactory() throws FederateNotExecutionMember,
            NotConnected;
}
