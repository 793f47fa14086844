// `clients/generate` writes this file: every service and callback, and the registry's types.

import type { Bytes, Module, Time, Values } from "./values.js";

export type OrderType = "Receive" | "TimeStamp";

export type ResignAction =
  | "UnconditionallyDivestAttributes"
  | "DeleteObjects"
  | "CancelPendingOwnershipAcquisitions"
  | "DeleteObjectsThenDivest"
  | "CancelThenDeleteThenDivest"
  | "NoAction";

export type ServiceGroup =
  | "FederationManagement"
  | "DeclarationManagement"
  | "ObjectManagement"
  | "OwnershipManagement"
  | "TimeManagement"
  | "DataDistributionManagement"
  | "SupportServices";

export type SynchronizationPointFailureReason =
  "SynchronizationPointLabelNotUnique" | "SynchronizationSetMemberNotJoined";

export type SaveFailureReason =
  | "RTIUnableToSave"
  | "FederateReportedFailureDuringSave"
  | "FederateResignedDuringSave"
  | "RTIDetectedFailureDuringSave"
  | "SaveTimeCannotBeHonored"
  | "SaveAborted";

export type RestoreFailureReason =
  | "RTIUnableToRestore"
  | "FederateReportedFailureDuringRestore"
  | "FederateResignedDuringRestore"
  | "RTIDetectedFailureDuringRestore"
  | "RestoreAborted";

export type SaveStatus =
  "NoSaveInProgress" | "FederateInstructedToSave" | "FederateSaving" | "FederateWaitingForFederationToSave";

export type RestoreStatus =
  | "NoRestoreInProgress"
  | "FederateRestoreRequestPending"
  | "FederateWaitingForRestoreToBegin"
  | "FederatePreparedToRestore"
  | "FederateRestoring"
  | "FederateWaitingForFederationToRestore";

export type SettingsResult = "Ignored" | "FailedToParse" | "Applied";

export type ServiceException =
  | "AlreadyConnected"
  | "AsynchronousDeliveryAlreadyDisabled"
  | "AsynchronousDeliveryAlreadyEnabled"
  | "AttributeAcquisitionWasNotRequested"
  | "AttributeAlreadyBeingAcquired"
  | "AttributeAlreadyBeingChanged"
  | "AttributeAlreadyBeingDivested"
  | "AttributeAlreadyOwned"
  | "AttributeDivestitureWasNotRequested"
  | "AttributeNotDefined"
  | "AttributeNotOwned"
  | "AttributeNotPublished"
  | "CallNotAllowedFromWithinCallback"
  | "ConnectionFailed"
  | "CouldNotCreateLogicalTimeFactory"
  | "CouldNotOpenFOM"
  | "CouldNotOpenMIM"
  | "DeletePrivilegeNotHeld"
  | "DesignatorIsHLAstandardMIM"
  | "ErrorReadingFOM"
  | "ErrorReadingMIM"
  | "FederateAlreadyExecutionMember"
  | "FederateHandleNotKnown"
  | "FederateHasNotBegunSave"
  | "FederateIsExecutionMember"
  | "FederateNameAlreadyInUse"
  | "FederateNotExecutionMember"
  | "FederateOwnsAttributes"
  | "FederateServiceInvocationsAreBeingReportedViaMOM"
  | "FederateUnableToUseTime"
  | "FederatesCurrentlyJoined"
  | "FederationExecutionAlreadyExists"
  | "FederationExecutionDoesNotExist"
  | "IllegalName"
  | "InTimeAdvancingState"
  | "InconsistentFOM"
  | "InteractionClassAlreadyBeingChanged"
  | "InteractionClassNotDefined"
  | "InteractionClassNotPublished"
  | "InteractionParameterNotDefined"
  | "InvalidAttributeHandle"
  | "InvalidCredentials"
  | "InvalidDimensionHandle"
  | "InvalidFOM"
  | "InvalidFederateHandle"
  | "InvalidInteractionClassHandle"
  | "InvalidLogicalTime"
  | "InvalidLookahead"
  | "InvalidMIM"
  | "InvalidMessageRetractionHandle"
  | "InvalidObjectClassHandle"
  | "InvalidObjectInstanceHandle"
  | "InvalidOrderName"
  | "InvalidOrderType"
  | "InvalidParameterHandle"
  | "InvalidRangeBound"
  | "InvalidRegion"
  | "InvalidRegionContext"
  | "InvalidResignAction"
  | "InvalidServiceGroup"
  | "InvalidTransportationName"
  | "InvalidTransportationTypeHandle"
  | "InvalidUpdateRateDesignator"
  | "LogicalTimeAlreadyPassed"
  | "MessageCanNoLongerBeRetracted"
  | "NameNotFound"
  | "NameSetWasEmpty"
  | "NoAcquisitionPending"
  | "NotConnected"
  | "ObjectClassNotDefined"
  | "ObjectClassNotPublished"
  | "ObjectInstanceNameInUse"
  | "ObjectInstanceNameNotReserved"
  | "ObjectInstanceNotKnown"
  | "OwnershipAcquisitionPending"
  | "RTIinternalError"
  | "RegionDoesNotContainSpecifiedDimension"
  | "RegionInUseForUpdateOrSubscription"
  | "RegionNotCreatedByThisFederate"
  | "ReportServiceInvocationsAreSubscribed"
  | "RequestForTimeConstrainedPending"
  | "RequestForTimeRegulationPending"
  | "RestoreInProgress"
  | "RestoreNotInProgress"
  | "RestoreNotRequested"
  | "SaveInProgress"
  | "SaveNotInProgress"
  | "SaveNotInitiated"
  | "SynchronizationPointLabelNotAnnounced"
  | "TimeConstrainedAlreadyEnabled"
  | "TimeConstrainedIsNotEnabled"
  | "TimeRegulationAlreadyEnabled"
  | "TimeRegulationIsNotEnabled"
  | "Unauthorized"
  | "UnsupportedCallbackModel";

/** The session is over, and the federate is no longer connected. */
export interface ConnectionLost {
  callback: "connectionLost";
  number: number;
  reason: string;
}

/** Lists the federations. */
export interface ReportFederationExecutions {
  callback: "reportFederationExecutions";
  federations: { name: string; timeImplementation: string }[];
  number: number;
}

/** Lists a federation's members. */
export interface ReportFederationExecutionMembers {
  callback: "reportFederationExecutionMembers";
  federation: string;
  members: { federateType: string; name: string }[];
  number: number;
}

/** The federation whose members were asked for does not exist. */
export interface ReportFederationExecutionDoesNotExist {
  callback: "reportFederationExecutionDoesNotExist";
  federation: string;
  number: number;
}

/** The RTI has resigned this federate, which stays connected. */
export interface FederateResigned {
  callback: "federateResigned";
  number: number;
  reason: string;
}

/** The point that this federate asked for is registered. */
export interface SynchronizationPointRegistrationSucceeded {
  callback: "synchronizationPointRegistrationSucceeded";
  label: string;
  number: number;
}

/** The point that this federate asked for is not registered. */
export interface SynchronizationPointRegistrationFailed {
  callback: "synchronizationPointRegistrationFailed";
  label: string;
  number: number;
  reason: SynchronizationPointFailureReason;
}

/** This federate is to achieve a point. */
export interface AnnounceSynchronizationPoint {
  callback: "announceSynchronizationPoint";
  label: string;
  number: number;
  tag: Bytes;
}

/** Every federate of a point has achieved it, those listed without success. */
export interface FederationSynchronized {
  callback: "federationSynchronized";
  failed: string[];
  label: string;
  number: number;
}

/** This federate is to save its state. */
export interface InitiateFederateSave {
  callback: "initiateFederateSave";
  label: string;
  number: number;
  time?: Time;
}

/** The save succeeded. */
export interface FederationSaved {
  callback: "federationSaved";
  number: number;
}

/** The save failed. */
export interface FederationNotSaved {
  callback: "federationNotSaved";
  number: number;
  reason: SaveFailureReason;
}

/** Lists how far each federate has come in the save. */
export interface FederationSaveStatusResponse {
  callback: "federationSaveStatusResponse";
  number: number;
  statuses: { federate: string; status: SaveStatus }[];
}

/** The restore that this federate asked for will start. */
export interface RequestFederationRestoreSucceeded {
  callback: "requestFederationRestoreSucceeded";
  label: string;
  number: number;
}

/** The restore that this federate asked for cannot start. */
export interface RequestFederationRestoreFailed {
  callback: "requestFederationRestoreFailed";
  label: string;
  number: number;
}

/** A restore has started. */
export interface FederationRestoreBegun {
  callback: "federationRestoreBegun";
  number: number;
}

/** This federate is to restore its state, and takes a saved federate's name and handle. */
export interface InitiateFederateRestore {
  callback: "initiateFederateRestore";
  federate: string;
  label: string;
  name: string;
  number: number;
}

/** The restore succeeded. */
export interface FederationRestored {
  callback: "federationRestored";
  number: number;
}

/** The restore failed. */
export interface FederationNotRestored {
  callback: "federationNotRestored";
  number: number;
  reason: RestoreFailureReason;
}

/** Lists how far each federate has come in the restore. */
export interface FederationRestoreStatusResponse {
  callback: "federationRestoreStatusResponse";
  number: number;
  statuses: { after: string; before: string; status: RestoreStatus }[];
}

/** Another federate wants objects of a published class. */
export interface StartRegistrationForObjectClass {
  callback: "startRegistrationForObjectClass";
  class: string;
  number: number;
}

/** Nobody wants objects of a published class any longer. */
export interface StopRegistrationForObjectClass {
  callback: "stopRegistrationForObjectClass";
  class: string;
  number: number;
}

/** Another federate wants interactions of a published class. */
export interface TurnInteractionsOn {
  callback: "turnInteractionsOn";
  class: string;
  number: number;
}

/** Nobody wants interactions of a published class any longer. */
export interface TurnInteractionsOff {
  callback: "turnInteractionsOff";
  class: string;
  number: number;
}

/** This federate holds the name. */
export interface ObjectInstanceNameReservationSucceeded {
  callback: "objectInstanceNameReservationSucceeded";
  name: string;
  number: number;
}

/** The name is taken. */
export interface ObjectInstanceNameReservationFailed {
  callback: "objectInstanceNameReservationFailed";
  name: string;
  number: number;
}

/** This federate holds these names. */
export interface MultipleObjectInstanceNameReservationSucceeded {
  callback: "multipleObjectInstanceNameReservationSucceeded";
  names: string[];
  number: number;
}

/** This federate did not get these names. */
export interface MultipleObjectInstanceNameReservationFailed {
  callback: "multipleObjectInstanceNameReservationFailed";
  names: string[];
  number: number;
}

/** An object of a subscribed class exists. */
export interface DiscoverObjectInstance {
  callback: "discoverObjectInstance";
  class: string;
  name: string;
  number: number;
  object: string;
  producer?: string;
}

/** Attributes of a known object have new values. */
export interface ReflectAttributeValues {
  callback: "reflectAttributeValues";
  number: number;
  object: string;
  producer?: string;
  receivedOrder: OrderType;
  regions?: { dimension: string; lower: number; upper: number }[][];
  retraction?: string;
  sentOrder: OrderType;
  tag: Bytes;
  time?: Time;
  transportation: string;
  values: Values;
}

/** An interaction of a subscribed class was sent. */
export interface ReceiveInteraction {
  callback: "receiveInteraction";
  class: string;
  number: number;
  producer?: string;
  receivedOrder: OrderType;
  regions?: { dimension: string; lower: number; upper: number }[][];
  retraction?: string;
  sentOrder: OrderType;
  tag: Bytes;
  time?: Time;
  transportation: string;
  values: Values;
}

/** An interaction was aimed at a known object. */
export interface ReceiveDirectedInteraction {
  callback: "receiveDirectedInteraction";
  class: string;
  number: number;
  object: string;
  producer?: string;
  receivedOrder: OrderType;
  retraction?: string;
  sentOrder: OrderType;
  tag: Bytes;
  time?: Time;
  transportation: string;
  values: Values;
}

/** A known object was deleted. */
export interface RemoveObjectInstance {
  callback: "removeObjectInstance";
  number: number;
  object: string;
  producer?: string;
  receivedOrder: OrderType;
  retraction?: string;
  sentOrder: OrderType;
  tag: Bytes;
  time?: Time;
}

/** Updates of these attributes now reach this federate. */
export interface AttributesInScope {
  attributes: string[];
  callback: "attributesInScope";
  number: number;
  object: string;
}

/** Updates of these attributes no longer reach this federate. */
export interface AttributesOutOfScope {
  attributes: string[];
  callback: "attributesOutOfScope";
  number: number;
  object: string;
}

/** Another federate asks for the values of owned attributes. */
export interface ProvideAttributeValueUpdate {
  attributes: string[];
  callback: "provideAttributeValueUpdate";
  number: number;
  object: string;
  tag: Bytes;
}

/** Another federate wants updates of owned attributes, at most at a named rate. */
export interface TurnUpdatesOnForObjectInstance {
  attributes: string[];
  callback: "turnUpdatesOnForObjectInstance";
  number: number;
  object: string;
  rate?: string;
}

/** Nobody wants updates of these owned attributes any longer. */
export interface TurnUpdatesOffForObjectInstance {
  attributes: string[];
  callback: "turnUpdatesOffForObjectInstance";
  number: number;
  object: string;
}

/** Attributes now travel as was asked. */
export interface ConfirmAttributeTransportationTypeChange {
  attributes: string[];
  callback: "confirmAttributeTransportationTypeChange";
  number: number;
  object: string;
  transportation: string;
}

/** Tells how an attribute travels. */
export interface ReportAttributeTransportationType {
  attribute: string;
  callback: "reportAttributeTransportationType";
  number: number;
  object: string;
  transportation: string;
}

/** Interactions now travel as was asked. */
export interface ConfirmInteractionTransportationTypeChange {
  callback: "confirmInteractionTransportationTypeChange";
  class: string;
  number: number;
  transportation: string;
}

/** Tells how a federate's interactions of a class travel. */
export interface ReportInteractionTransportationType {
  callback: "reportInteractionTransportationType";
  class: string;
  federate: string;
  number: number;
  transportation: string;
}

/** Attributes are on offer. */
export interface RequestAttributeOwnershipAssumption {
  attributes: string[];
  callback: "requestAttributeOwnershipAssumption";
  number: number;
  object: string;
  tag: Bytes;
}

/** Offered attributes have a taker. */
export interface RequestDivestitureConfirmation {
  attributes: string[];
  callback: "requestDivestitureConfirmation";
  number: number;
  object: string;
  tag: Bytes;
}

/** This federate now owns these attributes. */
export interface AttributeOwnershipAcquisitionNotification {
  attributes: string[];
  callback: "attributeOwnershipAcquisitionNotification";
  number: number;
  object: string;
  tag: Bytes;
}

/** This federate does not get these attributes. */
export interface AttributeOwnershipUnavailable {
  attributes: string[];
  callback: "attributeOwnershipUnavailable";
  number: number;
  object: string;
  tag: Bytes;
}

/** Another federate asks for owned attributes. */
export interface RequestAttributeOwnershipRelease {
  attributes: string[];
  callback: "requestAttributeOwnershipRelease";
  number: number;
  object: string;
  tag: Bytes;
}

/** The request for these attributes is cancelled. */
export interface ConfirmAttributeOwnershipAcquisitionCancellation {
  attributes: string[];
  callback: "confirmAttributeOwnershipAcquisitionCancellation";
  number: number;
  object: string;
}

/** Tells which federate owns attributes. */
export interface InformAttributeOwnership {
  attributes: string[];
  callback: "informAttributeOwnership";
  federate: string;
  number: number;
  object: string;
}

/** Nobody owns these attributes. */
export interface AttributeIsNotOwned {
  attributes: string[];
  callback: "attributeIsNotOwned";
  number: number;
  object: string;
}

/** The RTI owns these attributes. */
export interface AttributeIsOwnedByRTI {
  attributes: string[];
  callback: "attributeIsOwnedByRTI";
  number: number;
  object: string;
}

/** This federate now regulates, and stands at this time. */
export interface TimeRegulationEnabled {
  callback: "timeRegulationEnabled";
  number: number;
  time: Time;
}

/** This federate is now constrained, and stands at this time. */
export interface TimeConstrainedEnabled {
  callback: "timeConstrainedEnabled";
  number: number;
  time: Time;
}

/** Ends `flushQueueRequest`. No later request may lie below the optimistic time. */
export interface FlushQueueGrant {
  callback: "flushQueueGrant";
  number: number;
  optimisticTime: Time;
  time: Time;
}

/** Ends an advance: this federate stands at this time. */
export interface TimeAdvanceGrant {
  callback: "timeAdvanceGrant";
  number: number;
  time: Time;
}

/** A message that this federate has received was taken back. */
export interface RequestRetraction {
  callback: "requestRetraction";
  number: number;
  retraction: string;
}

export type Callback =
  | ConnectionLost
  | ReportFederationExecutions
  | ReportFederationExecutionMembers
  | ReportFederationExecutionDoesNotExist
  | FederateResigned
  | SynchronizationPointRegistrationSucceeded
  | SynchronizationPointRegistrationFailed
  | AnnounceSynchronizationPoint
  | FederationSynchronized
  | InitiateFederateSave
  | FederationSaved
  | FederationNotSaved
  | FederationSaveStatusResponse
  | RequestFederationRestoreSucceeded
  | RequestFederationRestoreFailed
  | FederationRestoreBegun
  | InitiateFederateRestore
  | FederationRestored
  | FederationNotRestored
  | FederationRestoreStatusResponse
  | StartRegistrationForObjectClass
  | StopRegistrationForObjectClass
  | TurnInteractionsOn
  | TurnInteractionsOff
  | ObjectInstanceNameReservationSucceeded
  | ObjectInstanceNameReservationFailed
  | MultipleObjectInstanceNameReservationSucceeded
  | MultipleObjectInstanceNameReservationFailed
  | DiscoverObjectInstance
  | ReflectAttributeValues
  | ReceiveInteraction
  | ReceiveDirectedInteraction
  | RemoveObjectInstance
  | AttributesInScope
  | AttributesOutOfScope
  | ProvideAttributeValueUpdate
  | TurnUpdatesOnForObjectInstance
  | TurnUpdatesOffForObjectInstance
  | ConfirmAttributeTransportationTypeChange
  | ReportAttributeTransportationType
  | ConfirmInteractionTransportationTypeChange
  | ReportInteractionTransportationType
  | RequestAttributeOwnershipAssumption
  | RequestDivestitureConfirmation
  | AttributeOwnershipAcquisitionNotification
  | AttributeOwnershipUnavailable
  | RequestAttributeOwnershipRelease
  | ConfirmAttributeOwnershipAcquisitionCancellation
  | InformAttributeOwnership
  | AttributeIsNotOwned
  | AttributeIsOwnedByRTI
  | TimeRegulationEnabled
  | TimeConstrainedEnabled
  | FlushQueueGrant
  | TimeAdvanceGrant
  | RequestRetraction;

/** The URLs of a server. */
export interface Endpoints {
  federateProtocol: string;
  openapi: string;
  /** The base of the JSON API and the console. */
  server: string;
  wsdl: string;
}

/** A federation, as a registry lists it. `join` takes it. */
export interface Found {
  counts: { attributes: number; interactionClasses: number; objectClasses: number; parameters: number };
  description: string;
  endpoints: Endpoints;
  labels: string[];
  members: { federateType: string; name: string }[];
  modules: string[];
  name: string;
  /** Whether another server has published it. A token for this server is not for that one. */
  remote: boolean;
  timeImplementation: string;
}

/** `join` takes it, and joins under the listed name. */
export interface Invitation {
  endpoints: Endpoints;
  federation: string;
  number: number;
}

export abstract class Services {
  protected abstract call<Result>(service: string, args?: object): Promise<Result>;

  /**
   * Ends the running restore as failed.
   * Throws RestoreNotInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  abortFederationRestore(): Promise<null> {
    return this.call("abortFederationRestore");
  }

  /**
   * Ends the running save as failed.
   * Throws SaveNotInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  abortFederationSave(): Promise<null> {
    return this.call("abortFederationSave");
  }

  /**
   * Adds update regions to attributes of an object.
   * Throws InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined,
   * ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  associateRegionsForUpdates(args: {
    object: string;
    regions: readonly { attributes: readonly string[]; regions: readonly string[] }[];
  }): Promise<null> {
    return this.call("associateRegionsForUpdates", args);
  }

  /**
   * Asks for attributes, and asks their owners to release them.
   * Throws AttributeNotPublished, ObjectClassNotPublished, FederateOwnsAttributes, AttributeNotDefined,
   * ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  attributeOwnershipAcquisition(args: {
    attributes: readonly string[];
    object: string;
    tag?: Bytes | Uint8Array;
  }): Promise<null> {
    return this.call("attributeOwnershipAcquisition", args);
  }

  /**
   * Takes those of the attributes that are unowned or on offer.
   * Throws AttributeAlreadyBeingAcquired, AttributeNotPublished, ObjectClassNotPublished, FederateOwnsAttributes,
   * AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
   * NotConnected, RTIinternalError.
   */
  attributeOwnershipAcquisitionIfAvailable(args: {
    attributes: readonly string[];
    object: string;
    tag?: Bytes | Uint8Array;
  }): Promise<null> {
    return this.call("attributeOwnershipAcquisitionIfAvailable", args);
  }

  /**
   * Gives up, and returns, those of the attributes that another federate wants.
   * Throws AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  attributeOwnershipDivestitureIfWanted(args: {
    attributes: readonly string[];
    object: string;
    tag?: Bytes | Uint8Array;
  }): Promise<string[]> {
    return this.call("attributeOwnershipDivestitureIfWanted", args);
  }

  /**
   * Refuses to release attributes.
   * Throws AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  attributeOwnershipReleaseDenied(args: {
    attributes: readonly string[];
    object: string;
    tag?: Bytes | Uint8Array;
  }): Promise<null> {
    return this.call("attributeOwnershipReleaseDenied", args);
  }

  /**
   * Takes back a request for attributes.
   * Throws AttributeAcquisitionWasNotRequested, AttributeAlreadyOwned, AttributeNotDefined, ObjectInstanceNotKnown,
   * SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  cancelAttributeOwnershipAcquisition(args: { attributes: readonly string[]; object: string }): Promise<null> {
    return this.call("cancelAttributeOwnershipAcquisition", args);
  }

  /**
   * Takes back an offer of attributes.
   * Throws AttributeDivestitureWasNotRequested, AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown,
   * SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  cancelNegotiatedAttributeOwnershipDivestiture(args: {
    attributes: readonly string[];
    object: string;
  }): Promise<null> {
    return this.call("cancelNegotiatedAttributeOwnershipDivestiture", args);
  }

  /**
   * Changes the preferred order of owned attributes of one object.
   * Throws AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  changeAttributeOrderType(args: { attributes: readonly string[]; object: string; order: OrderType }): Promise<null> {
    return this.call("changeAttributeOrderType", args);
  }

  /**
   * Changes the preferred order of attributes that this federate comes to own later.
   * Throws AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  changeDefaultAttributeOrderType(args: {
    attributes: readonly string[];
    class: string;
    order: OrderType;
  }): Promise<null> {
    return this.call("changeDefaultAttributeOrderType", args);
  }

  /**
   * Changes how attributes travel that this federate comes to own later.
   * Throws AttributeNotDefined, ObjectClassNotDefined, InvalidTransportationTypeHandle, SaveInProgress,
   * RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  changeDefaultAttributeTransportationType(args: {
    attributes: readonly string[];
    class: string;
    transportation: string;
  }): Promise<null> {
    return this.call("changeDefaultAttributeTransportationType", args);
  }

  /**
   * Changes the preferred order of this federate's interactions of a class.
   * Throws InteractionClassNotPublished, InteractionClassNotDefined, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  changeInteractionOrderType(args: { class: string; order: OrderType }): Promise<null> {
    return this.call("changeInteractionOrderType", args);
  }

  /**
   * Puts the ranges that were set into effect.
   * Throws RegionNotCreatedByThisFederate, InvalidRegion, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  commitRegionModifications(args: { regions: readonly string[] }): Promise<null> {
    return this.call("commitRegionModifications", args);
  }

  /**
   * Hands offered attributes over to their taker.
   * Throws NoAcquisitionPending, AttributeDivestitureWasNotRequested, AttributeNotOwned, AttributeNotDefined,
   * ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  confirmDivestiture(args: { attributes: readonly string[]; object: string; tag?: Bytes | Uint8Array }): Promise<null> {
    return this.call("confirmDivestiture", args);
  }

  /**
   * Opens a session with the RTI.
   * Throws Unauthorized, ConnectionFailed, UnsupportedCallbackModel, AlreadyConnected,
   * CallNotAllowedFromWithinCallback, InvalidCredentials, RTIinternalError.
   */
  connect(args?: {
    configuration?: { address?: string; name?: string; settings?: string } | null;
    credentials?: { data?: Bytes | Uint8Array; type: string } | null;
  }): Promise<{
    /** The secret that names the session. */
    session: string;
    addressUsed: boolean;
    configurationUsed: boolean;
    message: string;
    settings: SettingsResult;
  }> {
    return this.call("connect", args);
  }

  /**
   * Creates a federation from FOM modules, with the standard MIM and `HLAfloat64Time` unless others are named.
   * Throws InconsistentFOM, InvalidFOM, ErrorReadingFOM, CouldNotOpenFOM, FederationExecutionAlreadyExists,
   * Unauthorized, CouldNotCreateLogicalTimeFactory, InvalidMIM, ErrorReadingMIM, CouldNotOpenMIM,
   * DesignatorIsHLAstandardMIM, NotConnected, RTIinternalError.
   */
  createFederationExecution(args: {
    federation: string;
    mim?: Module | null;
    modules?: readonly Module[];
    timeImplementation?: string | null;
  }): Promise<null> {
    return this.call("createFederationExecution", args);
  }

  /**
   * Creates a region over some dimensions. Set and commit its ranges before use.
   * Throws InvalidDimensionHandle, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  createRegion(args: { dimensions: readonly string[] }): Promise<string> {
    return this.call("createRegion", args);
  }

  /**
   * Deletes an object from the federation.
   * Throws DeletePrivilegeNotHeld, ObjectInstanceNotKnown, InvalidLogicalTime, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  deleteObjectInstance(args: {
    object: string;
    tag?: Bytes | Uint8Array;
    time?: Time | bigint | null;
  }): Promise<string | null> {
    return this.call("deleteObjectInstance", args);
  }

  /**
   * Deletes a region that is not in use.
   * Throws RegionInUseForUpdateOrSubscription, RegionNotCreatedByThisFederate, InvalidRegion, SaveInProgress,
   * RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  deleteRegion(args: { region: string }): Promise<null> {
    return this.call("deleteRegion", args);
  }

  /**
   * Destroys a federation that has no members.
   * Throws FederatesCurrentlyJoined, FederationExecutionDoesNotExist, Unauthorized, NotConnected, RTIinternalError.
   */
  destroyFederationExecution(args: { federation: string }): Promise<null> {
    return this.call("destroyFederationExecution", args);
  }

  /**
   * Holds receive-order messages until this constrained federate advances.
   * Throws AsynchronousDeliveryAlreadyDisabled, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
   * NotConnected, RTIinternalError.
   */
  disableAsynchronousDelivery(): Promise<null> {
    return this.call("disableAsynchronousDelivery");
  }

  /**
   * Lets this federate advance freely and receive everything as it arrives.
   * Throws TimeConstrainedIsNotEnabled, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
   * NotConnected, RTIinternalError.
   */
  disableTimeConstrained(): Promise<null> {
    return this.call("disableTimeConstrained");
  }

  /**
   * Stops this federate from holding back the time of others.
   * Throws TimeRegulationIsNotEnabled, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  disableTimeRegulation(): Promise<null> {
    return this.call("disableTimeRegulation");
  }

  /**
   * Ends the session. The federate must have resigned.
   * Throws FederateIsExecutionMember, CallNotAllowedFromWithinCallback, RTIinternalError.
   */
  disconnect(): Promise<null> {
    return this.call("disconnect");
  }

  /**
   * Lets receive-order messages reach this constrained federate between advances too.
   * Throws AsynchronousDeliveryAlreadyEnabled, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
   * NotConnected, RTIinternalError.
   */
  enableAsynchronousDelivery(): Promise<null> {
    return this.call("enableAsynchronousDelivery");
  }

  /**
   * Lets this federate receive in timestamp order.
   * Throws InTimeAdvancingState, RequestForTimeConstrainedPending, TimeConstrainedAlreadyEnabled, SaveInProgress,
   * RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  enableTimeConstrained(): Promise<null> {
    return this.call("enableTimeConstrained");
  }

  /**
   * Lets this federate send in timestamp order, at least `lookahead` ahead of its time.
   * Throws InvalidLookahead, InTimeAdvancingState, RequestForTimeRegulationPending, TimeRegulationAlreadyEnabled,
   * SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  enableTimeRegulation(args: { lookahead: Time | bigint }): Promise<null> {
    return this.call("enableTimeRegulation", args);
  }

  /**
   * Reports that this federate has restored its state.
   * Throws RestoreNotRequested, SaveInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  federateRestoreComplete(): Promise<null> {
    return this.call("federateRestoreComplete");
  }

  /**
   * Reports that this federate could not restore its state.
   * Throws RestoreNotRequested, SaveInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  federateRestoreNotComplete(): Promise<null> {
    return this.call("federateRestoreNotComplete");
  }

  /**
   * Reports that this federate has started to save its state.
   * Throws SaveNotInitiated, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  federateSaveBegun(): Promise<null> {
    return this.call("federateSaveBegun");
  }

  /**
   * Reports that this federate has saved its state.
   * Throws FederateHasNotBegunSave, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  federateSaveComplete(): Promise<null> {
    return this.call("federateSaveComplete");
  }

  /**
   * Reports that this federate could not save its state.
   * Throws FederateHasNotBegunSave, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  federateSaveNotComplete(): Promise<null> {
    return this.call("federateSaveNotComplete");
  }

  /**
   * Takes every queued message now, and advances as far toward a time as is safe.
   * Throws LogicalTimeAlreadyPassed, InvalidLogicalTime, InTimeAdvancingState, RequestForTimeRegulationPending,
   * RequestForTimeConstrainedPending, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  flushQueueRequest(args: { time: Time | bigint }): Promise<null> {
    return this.call("flushQueueRequest", args);
  }

  /**
   * Tells whether advisories are judged at the known class.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getAdvisoriesUseKnownClassSwitch(): Promise<boolean> {
    return this.call("getAdvisoriesUseKnownClassSwitch");
  }

  /**
   * Tells whether regions may match more widely than they overlap.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getAllowRelaxedDDMSwitch(): Promise<boolean> {
    return this.call("getAllowRelaxedDDMSwitch");
  }

  /**
   * Finds an attribute of a class, inherited ones included.
   * Throws NameNotFound, InvalidObjectClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getAttributeHandle(args: { class: string; name: string }): Promise<string> {
    return this.call("getAttributeHandle", args);
  }

  /**
   * Gives an attribute's name.
   * Throws AttributeNotDefined, InvalidAttributeHandle, InvalidObjectClassHandle, FederateNotExecutionMember,
   * NotConnected, RTIinternalError.
   */
  getAttributeName(args: { attribute: string; class: string }): Promise<string> {
    return this.call("getAttributeName", args);
  }

  /**
   * Tells whether this federate is told when to turn updates on and off.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getAttributeRelevanceAdvisorySwitch(): Promise<boolean> {
    return this.call("getAttributeRelevanceAdvisorySwitch");
  }

  /**
   * Tells whether this federate is told when attributes enter and leave its scope.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getAttributeScopeAdvisorySwitch(): Promise<boolean> {
    return this.call("getAttributeScopeAdvisorySwitch");
  }

  /**
   * Tells whether each discovery asks the owners for values.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getAutoProvideSwitch(): Promise<boolean> {
    return this.call("getAutoProvideSwitch");
  }

  /**
   * Gives the action with which the RTI resigns this federate if it is lost.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getAutomaticResignDirective(): Promise<ResignAction> {
    return this.call("getAutomaticResignDirective");
  }

  /**
   * Gives the dimensions that regions may have for an interaction class.
   * Throws InvalidInteractionClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getAvailableDimensionsForInteractionClass(args: { class: string }): Promise<string[]> {
    return this.call("getAvailableDimensionsForInteractionClass", args);
  }

  /**
   * Gives the dimensions that regions may have for an object class.
   * Throws InvalidObjectClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getAvailableDimensionsForObjectClass(args: { class: string }): Promise<string[]> {
    return this.call("getAvailableDimensionsForObjectClass", args);
  }

  /**
   * Tells whether messages reach this federate with the regions that they were sent in.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getConveyRegionDesignatorSetsSwitch(): Promise<boolean> {
    return this.call("getConveyRegionDesignatorSetsSwitch");
  }

  /**
   * Tells whether subscriptions are judged again at delivery.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getDelaySubscriptionEvaluationSwitch(): Promise<boolean> {
    return this.call("getDelaySubscriptionEvaluationSwitch");
  }

  /**
   * Finds a dimension by its name.
   * Throws NameNotFound, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getDimensionHandle(args: { name: string }): Promise<string> {
    return this.call("getDimensionHandle", args);
  }

  /**
   * Gives a region's dimensions.
   * Throws InvalidRegion, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  getDimensionHandleSet(args: { region: string }): Promise<string[]> {
    return this.call("getDimensionHandleSet", args);
  }

  /**
   * Gives a dimension's name.
   * Throws InvalidDimensionHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getDimensionName(args: { dimension: string }): Promise<string> {
    return this.call("getDimensionName", args);
  }

  /**
   * Gives the end of a dimension's range.
   * Throws InvalidDimensionHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getDimensionUpperBound(args: { dimension: string }): Promise<number> {
    return this.call("getDimensionUpperBound", args);
  }

  /**
   * Tells whether the MOM reports this federate's exceptions.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getExceptionReportingSwitch(): Promise<boolean> {
    return this.call("getExceptionReportingSwitch");
  }

  /**
   * Finds a member by its name.
   * Throws NameNotFound, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getFederateHandle(args: { name: string }): Promise<string> {
    return this.call("getFederateHandle", args);
  }

  /**
   * Gives a federate's name.
   * Throws InvalidFederateHandle, FederateHandleNotKnown, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  getFederateName(args: { federate: string }): Promise<string> {
    return this.call("getFederateName", args);
  }

  /**
   * Finds an interaction class by its dotted name, with or without the root, or by its last name alone.
   * Throws NameNotFound, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getInteractionClassHandle(args: { name: string }): Promise<string> {
    return this.call("getInteractionClassHandle", args);
  }

  /**
   * Gives an interaction class's full name.
   * Throws InvalidInteractionClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getInteractionClassName(args: { class: string }): Promise<string> {
    return this.call("getInteractionClassName", args);
  }

  /**
   * Tells whether this federate is told when to turn interactions on and off.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getInteractionRelevanceAdvisorySwitch(): Promise<boolean> {
    return this.call("getInteractionRelevanceAdvisorySwitch");
  }

  /**
   * Gives the class at which this federate knows an object.
   * Throws ObjectInstanceNotKnown, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getKnownObjectClassHandle(args: { object: string }): Promise<string> {
    return this.call("getKnownObjectClassHandle", args);
  }

  /**
   * Tells whether a constrained federate advances while nobody regulates.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getNonRegulatedGrantSwitch(): Promise<boolean> {
    return this.call("getNonRegulatedGrantSwitch");
  }

  /**
   * Finds an object class by its dotted name, with or without the root, or by its last name alone.
   * Throws NameNotFound, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getObjectClassHandle(args: { name: string }): Promise<string> {
    return this.call("getObjectClassHandle", args);
  }

  /**
   * Gives an object class's full name.
   * Throws InvalidObjectClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getObjectClassName(args: { class: string }): Promise<string> {
    return this.call("getObjectClassName", args);
  }

  /**
   * Tells whether this federate is told when to start and stop registering objects.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getObjectClassRelevanceAdvisorySwitch(): Promise<boolean> {
    return this.call("getObjectClassRelevanceAdvisorySwitch");
  }

  /**
   * Finds a known object by its name.
   * Throws ObjectInstanceNotKnown, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getObjectInstanceHandle(args: { name: string }): Promise<string> {
    return this.call("getObjectInstanceHandle", args);
  }

  /**
   * Gives a known object's name.
   * Throws ObjectInstanceNotKnown, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getObjectInstanceName(args: { object: string }): Promise<string> {
    return this.call("getObjectInstanceName", args);
  }

  /**
   * Gives an order type's name.
   * Throws InvalidOrderType, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getOrderName(args: { order: OrderType }): Promise<string> {
    return this.call("getOrderName", args);
  }

  /**
   * Finds an order type by its name.
   * Throws InvalidOrderName, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getOrderType(args: { name: string }): Promise<OrderType> {
    return this.call("getOrderType", args);
  }

  /**
   * Finds a parameter of a class, inherited ones included.
   * Throws NameNotFound, InvalidInteractionClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getParameterHandle(args: { class: string; name: string }): Promise<string> {
    return this.call("getParameterHandle", args);
  }

  /**
   * Gives a parameter's name.
   * Throws InteractionParameterNotDefined, InvalidParameterHandle, InvalidInteractionClassHandle,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getParameterName(args: { class: string; parameter: string }): Promise<string> {
    return this.call("getParameterName", args);
  }

  /**
   * Gives a region's range in one dimension.
   * Throws RegionDoesNotContainSpecifiedDimension, InvalidRegion, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getRangeBounds(args: { dimension: string; region: string }): Promise<{ lower: number; upper: number }> {
    return this.call("getRangeBounds", args);
  }

  /**
   * Tells whether this federate's service reports go to a file.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getSendServiceReportsToFileSwitch(): Promise<boolean> {
    return this.call("getSendServiceReportsToFileSwitch");
  }

  /**
   * Tells whether the MOM reports this federate's calls and callbacks.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getServiceReportingSwitch(): Promise<boolean> {
    return this.call("getServiceReportingSwitch");
  }

  /**
   * Finds a transportation type by its name.
   * Throws InvalidTransportationName, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getTransportationTypeHandle(args: { name: string }): Promise<string> {
    return this.call("getTransportationTypeHandle", args);
  }

  /**
   * Gives a transportation type's name.
   * Throws InvalidTransportationTypeHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getTransportationTypeName(args: { transportation: string }): Promise<string> {
    return this.call("getTransportationTypeName", args);
  }

  /**
   * Gives a named update rate in hertz.
   * Throws InvalidUpdateRateDesignator, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getUpdateRateValue(args: { rate: string }): Promise<number> {
    return this.call("getUpdateRateValue", args);
  }

  /**
   * Gives the rate in hertz to which an attribute is reduced for this federate, or 0.
   * Throws ObjectInstanceNotKnown, AttributeNotDefined, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  getUpdateRateValueForAttribute(args: { attribute: string; object: string }): Promise<number> {
    return this.call("getUpdateRateValueForAttribute", args);
  }

  /**
   * Tells whether this federate owns an attribute.
   * Throws AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  isAttributeOwnedByFederate(args: { attribute: string; object: string }): Promise<boolean> {
    return this.call("isAttributeOwnedByFederate", args);
  }

  /**
   * Joins a federation and adds any modules to its FOM. Without a name, the RTI picks one.
   * Throws CouldNotCreateLogicalTimeFactory, FederationExecutionDoesNotExist, SaveInProgress, RestoreInProgress,
   * FederateAlreadyExecutionMember, Unauthorized, CallNotAllowedFromWithinCallback, InconsistentFOM, InvalidFOM,
   * ErrorReadingFOM, CouldNotOpenFOM, FederateNameAlreadyInUse, NotConnected, RTIinternalError.
   */
  joinFederationExecution(args: {
    federateType: string;
    federation: string;
    modules?: readonly Module[];
    name?: string | null;
  }): Promise<{ federate: string; timeImplementation: string }> {
    return this.call("joinFederationExecution", args);
  }

  /**
   * Asks for `reportFederationExecutionMembers`.
   * Throws NotConnected, RTIinternalError.
   */
  listFederationExecutionMembers(args: { federation: string }): Promise<null> {
    return this.call("listFederationExecutionMembers", args);
  }

  /**
   * Asks for `reportFederationExecutions`.
   * Throws NotConnected, RTIinternalError.
   */
  listFederationExecutions(): Promise<null> {
    return this.call("listFederationExecutions");
  }

  /**
   * Forgets an object, so that it can be discovered anew.
   * Throws OwnershipAcquisitionPending, FederateOwnsAttributes, ObjectInstanceNotKnown, SaveInProgress,
   * RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  localDeleteObjectInstance(args: { object: string }): Promise<null> {
    return this.call("localDeleteObjectInstance", args);
  }

  /**
   * Changes the lookahead. A smaller one phases in as time advances.
   * Throws InvalidLookahead, InTimeAdvancingState, TimeRegulationIsNotEnabled, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  modifyLookahead(args: { lookahead: Time | bigint }): Promise<null> {
    return this.call("modifyLookahead", args);
  }

  /**
   * Offers attributes, and keeps them until a taker is confirmed.
   * Throws AttributeAlreadyBeingDivested, AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown,
   * SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  negotiatedAttributeOwnershipDivestiture(args: {
    attributes: readonly string[];
    object: string;
    tag?: Bytes | Uint8Array;
  }): Promise<null> {
    return this.call("negotiatedAttributeOwnershipDivestiture", args);
  }

  /**
   * Asks to advance to the next timestamp-ordered message, or to a time if that comes first.
   * Throws LogicalTimeAlreadyPassed, InvalidLogicalTime, InTimeAdvancingState, RequestForTimeRegulationPending,
   * RequestForTimeConstrainedPending, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  nextMessageRequest(args: { time: Time | bigint }): Promise<null> {
    return this.call("nextMessageRequest", args);
  }

  /**
   * As `nextMessageRequest`, but more messages may follow at the granted time.
   * Throws LogicalTimeAlreadyPassed, InvalidLogicalTime, InTimeAdvancingState, RequestForTimeRegulationPending,
   * RequestForTimeConstrainedPending, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  nextMessageRequestAvailable(args: { time: Time | bigint }): Promise<null> {
    return this.call("nextMessageRequestAvailable", args);
  }

  /**
   * Gives a federate's point in the MOM's dimension.
   * Throws InvalidFederateHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  normalizeFederateHandle(args: { federate: string }): Promise<number> {
    return this.call("normalizeFederateHandle", args);
  }

  /**
   * Gives an interaction class's point in the MOM's dimension.
   * Throws InvalidInteractionClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  normalizeInteractionClassHandle(args: { class: string }): Promise<number> {
    return this.call("normalizeInteractionClassHandle", args);
  }

  /**
   * Gives an object class's point in the MOM's dimension.
   * Throws InvalidObjectClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  normalizeObjectClassHandle(args: { class: string }): Promise<number> {
    return this.call("normalizeObjectClassHandle", args);
  }

  /**
   * Gives an object's point in the MOM's dimension.
   * Throws InvalidObjectInstanceHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  normalizeObjectInstanceHandle(args: { object: string }): Promise<number> {
    return this.call("normalizeObjectInstanceHandle", args);
  }

  /**
   * Gives a service group's point in the MOM's dimension.
   * Throws InvalidServiceGroup, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  normalizeServiceGroup(args: { group: ServiceGroup }): Promise<number> {
    return this.call("normalizeServiceGroup", args);
  }

  /**
   * Declares an interaction class that this federate may send.
   * Throws InteractionClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  publishInteractionClass(args: { class: string }): Promise<null> {
    return this.call("publishInteractionClass", args);
  }

  /**
   * Declares attributes that this federate may own at a class.
   * Throws AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  publishObjectClassAttributes(args: { attributes: readonly string[]; class: string }): Promise<null> {
    return this.call("publishObjectClassAttributes", args);
  }

  /**
   * Declares interactions that this federate may direct at objects of a class.
   * Throws InteractionClassNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  publishObjectClassDirectedInteractions(args: { class: string; interactions: readonly string[] }): Promise<null> {
    return this.call("publishObjectClassDirectedInteractions", args);
  }

  /**
   * Asks who owns attributes. Callbacks answer.
   * Throws AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  queryAttributeOwnership(args: { attributes: readonly string[]; object: string }): Promise<null> {
    return this.call("queryAttributeOwnership", args);
  }

  /**
   * Asks for `reportAttributeTransportationType`.
   * Throws AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  queryAttributeTransportationType(args: { attribute: string; object: string }): Promise<null> {
    return this.call("queryAttributeTransportationType", args);
  }

  /**
   * Asks for `federationRestoreStatusResponse`.
   * Throws SaveInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  queryFederationRestoreStatus(): Promise<null> {
    return this.call("queryFederationRestoreStatus");
  }

  /**
   * Asks for `federationSaveStatusResponse`.
   * Throws RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  queryFederationSaveStatus(): Promise<null> {
    return this.call("queryFederationSaveStatus");
  }

  /**
   * Gives the greatest available logical time: the bound that the other regulators set.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  queryGALT(): Promise<Time | null> {
    return this.call("queryGALT");
  }

  /**
   * Asks for `reportInteractionTransportationType`.
   * Throws InteractionClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  queryInteractionTransportationType(args: { class: string; federate: string }): Promise<null> {
    return this.call("queryInteractionTransportationType", args);
  }

  /**
   * Gives the least timestamp that this federate may yet receive.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  queryLITS(): Promise<Time | null> {
    return this.call("queryLITS");
  }

  /**
   * Gives this federate's logical time.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  queryLogicalTime(): Promise<Time> {
    return this.call("queryLogicalTime");
  }

  /**
   * Gives the lookahead now in force.
   * Throws TimeRegulationIsNotEnabled, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  queryLookahead(): Promise<Time> {
    return this.call("queryLookahead");
  }

  /**
   * Announces a synchronization point to some federates, or to all.
   * Throws InvalidFederateHandle, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  registerFederationSynchronizationPoint(args: {
    federates?: readonly string[] | null;
    label: string;
    tag?: Bytes | Uint8Array;
  }): Promise<null> {
    return this.call("registerFederationSynchronizationPoint", args);
  }

  /**
   * Creates an object of a published class, under a reserved name or one that the RTI picks.
   * Throws ObjectClassNotPublished, ObjectClassNotDefined, ObjectInstanceNameInUse, ObjectInstanceNameNotReserved,
   * SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  registerObjectInstance(args: { class: string; name?: string | null }): Promise<string> {
    return this.call("registerObjectInstance", args);
  }

  /**
   * Creates an object whose attributes have update regions.
   * Throws InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotPublished,
   * ObjectClassNotPublished, AttributeNotDefined, ObjectClassNotDefined, ObjectInstanceNameInUse,
   * ObjectInstanceNameNotReserved, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  registerObjectInstanceWithRegions(args: {
    class: string;
    name?: string | null;
    regions: readonly { attributes: readonly string[]; regions: readonly string[] }[];
  }): Promise<string> {
    return this.call("registerObjectInstanceWithRegions", args);
  }

  /**
   * Gives up several reserved names.
   * Throws ObjectInstanceNameNotReserved, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
   * NotConnected, RTIinternalError.
   */
  releaseMultipleObjectInstanceNames(args: { names: readonly string[] }): Promise<null> {
    return this.call("releaseMultipleObjectInstanceNames", args);
  }

  /**
   * Gives up a reserved name.
   * Throws ObjectInstanceNameNotReserved, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
   * NotConnected, RTIinternalError.
   */
  releaseObjectInstanceName(args: { name: string }): Promise<null> {
    return this.call("releaseObjectInstanceName", args);
  }

  /**
   * Changes how owned attributes of one object travel.
   * Throws AttributeAlreadyBeingChanged, AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown,
   * InvalidTransportationTypeHandle, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  requestAttributeTransportationTypeChange(args: {
    attributes: readonly string[];
    object: string;
    transportation: string;
  }): Promise<null> {
    return this.call("requestAttributeTransportationTypeChange", args);
  }

  /**
   * Asks for the values of attributes whose update regions overlap these.
   * Throws InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined,
   * ObjectClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  requestAttributeValueUpdateWithRegions(args: {
    class: string;
    regions: readonly { attributes: readonly string[]; regions: readonly string[] }[];
    tag?: Bytes | Uint8Array;
  }): Promise<null> {
    return this.call("requestAttributeValueUpdateWithRegions", args);
  }

  /**
   * Asks for the values of every object of a class and its subclasses.
   * Throws AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  requestClassAttributeValueUpdate(args: {
    attributes: readonly string[];
    class: string;
    tag?: Bytes | Uint8Array;
  }): Promise<null> {
    return this.call("requestClassAttributeValueUpdate", args);
  }

  /**
   * Starts to restore a save.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  requestFederationRestore(args: { label: string }): Promise<null> {
    return this.call("requestFederationRestore", args);
  }

  /**
   * Starts a save, now or at a logical time.
   * Throws LogicalTimeAlreadyPassed, InvalidLogicalTime, FederateUnableToUseTime, SaveInProgress,
   * RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  requestFederationSave(args: { label: string; time?: Time | bigint | null }): Promise<null> {
    return this.call("requestFederationSave", args);
  }

  /**
   * Asks the owners of an object's attributes to send their values.
   * Throws AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  requestInstanceAttributeValueUpdate(args: {
    attributes: readonly string[];
    object: string;
    tag?: Bytes | Uint8Array;
  }): Promise<null> {
    return this.call("requestInstanceAttributeValueUpdate", args);
  }

  /**
   * Changes how this federate's interactions of a class travel.
   * Throws InteractionClassAlreadyBeingChanged, InteractionClassNotPublished, InteractionClassNotDefined,
   * InvalidTransportationTypeHandle, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  requestInteractionTransportationTypeChange(args: { class: string; transportation: string }): Promise<null> {
    return this.call("requestInteractionTransportationTypeChange", args);
  }

  /**
   * Asks for several names at once. A callback answers.
   * Throws IllegalName, NameSetWasEmpty, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
   * NotConnected, RTIinternalError.
   */
  reserveMultipleObjectInstanceNames(args: { names: readonly string[] }): Promise<null> {
    return this.call("reserveMultipleObjectInstanceNames", args);
  }

  /**
   * Asks for the right to register an object under a name. A callback answers.
   * Throws IllegalName, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  reserveObjectInstanceName(args: { name: string }): Promise<null> {
    return this.call("reserveObjectInstanceName", args);
  }

  /**
   * Leaves the federation.
   * Throws InvalidResignAction, OwnershipAcquisitionPending, FederateOwnsAttributes,
   * CallNotAllowedFromWithinCallback, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  resignFederationExecution(args: { action: ResignAction }): Promise<null> {
    return this.call("resignFederationExecution", args);
  }

  /**
   * Takes back a message that was sent in timestamp order.
   * Throws MessageCanNoLongerBeRetracted, InvalidMessageRetractionHandle, TimeRegulationIsNotEnabled,
   * SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  retract(args: { retraction: string }): Promise<null> {
    return this.call("retract", args);
  }

  /**
   * Sends an interaction that is aimed at one object.
   * Throws ObjectInstanceNotKnown, InteractionClassNotPublished, InteractionParameterNotDefined,
   * InteractionClassNotDefined, InvalidLogicalTime, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
   * NotConnected, RTIinternalError.
   */
  sendDirectedInteraction(args: {
    class: string;
    object: string;
    tag?: Bytes | Uint8Array;
    time?: Time | bigint | null;
    values?: object;
  }): Promise<string | null> {
    return this.call("sendDirectedInteraction", args);
  }

  /**
   * Sends an interaction of a published class.
   * Throws InteractionClassNotPublished, InteractionParameterNotDefined, InteractionClassNotDefined,
   * InvalidLogicalTime, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  sendInteraction(args: {
    class: string;
    tag?: Bytes | Uint8Array;
    time?: Time | bigint | null;
    values?: object;
  }): Promise<string | null> {
    return this.call("sendInteraction", args);
  }

  /**
   * Sends an interaction to the subscribers whose regions overlap these.
   * Throws InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, InteractionClassNotPublished,
   * InteractionParameterNotDefined, InteractionClassNotDefined, InvalidLogicalTime, SaveInProgress,
   * RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  sendInteractionWithRegions(args: {
    class: string;
    regions: readonly string[];
    tag?: Bytes | Uint8Array;
    time?: Time | bigint | null;
    values?: object;
  }): Promise<string | null> {
    return this.call("sendInteractionWithRegions", args);
  }

  /**
   * Sets whether this federate is told when to turn updates on and off.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  setAttributeRelevanceAdvisorySwitch(args: { value: boolean }): Promise<null> {
    return this.call("setAttributeRelevanceAdvisorySwitch", args);
  }

  /**
   * Sets whether this federate is told when attributes enter and leave its scope.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  setAttributeScopeAdvisorySwitch(args: { value: boolean }): Promise<null> {
    return this.call("setAttributeScopeAdvisorySwitch", args);
  }

  /**
   * Sets the action with which the RTI resigns this federate if it is lost.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  setAutomaticResignDirective(args: { value: ResignAction }): Promise<null> {
    return this.call("setAutomaticResignDirective", args);
  }

  /**
   * Sets whether messages reach this federate with the regions that they were sent in.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  setConveyRegionDesignatorSetsSwitch(args: { value: boolean }): Promise<null> {
    return this.call("setConveyRegionDesignatorSetsSwitch", args);
  }

  /**
   * Sets whether the MOM reports this federate's exceptions.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  setExceptionReportingSwitch(args: { value: boolean }): Promise<null> {
    return this.call("setExceptionReportingSwitch", args);
  }

  /**
   * Sets whether this federate is told when to turn interactions on and off.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  setInteractionRelevanceAdvisorySwitch(args: { value: boolean }): Promise<null> {
    return this.call("setInteractionRelevanceAdvisorySwitch", args);
  }

  /**
   * Sets whether this federate is told when to start and stop registering objects.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  setObjectClassRelevanceAdvisorySwitch(args: { value: boolean }): Promise<null> {
    return this.call("setObjectClassRelevanceAdvisorySwitch", args);
  }

  /**
   * Sets a region's range in one dimension, to take effect at the next commit.
   * Throws InvalidRangeBound, RegionDoesNotContainSpecifiedDimension, RegionNotCreatedByThisFederate,
   * InvalidRegion, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  setRangeBounds(args: { bounds: { lower: number; upper: number }; dimension: string; region: string }): Promise<null> {
    return this.call("setRangeBounds", args);
  }

  /**
   * Sets whether this federate's service reports go to a file.
   * Throws SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  setSendServiceReportsToFileSwitch(args: { value: boolean }): Promise<null> {
    return this.call("setSendServiceReportsToFileSwitch", args);
  }

  /**
   * Sets whether the MOM reports this federate's calls and callbacks.
   * Throws ReportServiceInvocationsAreSubscribed, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
   * NotConnected, RTIinternalError.
   */
  setServiceReportingSwitch(args: { value: boolean }): Promise<null> {
    return this.call("setServiceReportingSwitch", args);
  }

  /**
   * Asks for the interactions of a class and its subclasses.
   * Throws FederateServiceInvocationsAreBeingReportedViaMOM, InteractionClassNotDefined, SaveInProgress,
   * RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  subscribeInteractionClass(args: { class: string; passive?: boolean }): Promise<null> {
    return this.call("subscribeInteractionClass", args);
  }

  /**
   * Subscribes to interactions that are sent in regions overlapping these.
   * Throws FederateServiceInvocationsAreBeingReportedViaMOM, InvalidRegionContext, RegionNotCreatedByThisFederate,
   * InvalidRegion, InteractionClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
   * NotConnected, RTIinternalError.
   */
  subscribeInteractionClassWithRegions(args: {
    class: string;
    passive?: boolean;
    regions: readonly string[];
  }): Promise<null> {
    return this.call("subscribeInteractionClassWithRegions", args);
  }

  /**
   * Asks for the objects of a class and these attributes' updates, at most at a named rate.
   * Throws AttributeNotDefined, ObjectClassNotDefined, InvalidUpdateRateDesignator, SaveInProgress,
   * RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  subscribeObjectClassAttributes(args: {
    attributes: readonly string[];
    class: string;
    passive?: boolean;
    rate?: string | null;
  }): Promise<null> {
    return this.call("subscribeObjectClassAttributes", args);
  }

  /**
   * Subscribes to attributes whose update regions overlap these.
   * Throws InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined,
   * ObjectClassNotDefined, InvalidUpdateRateDesignator, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  subscribeObjectClassAttributesWithRegions(args: {
    class: string;
    passive?: boolean;
    rate?: string | null;
    regions: readonly { attributes: readonly string[]; regions: readonly string[] }[];
  }): Promise<null> {
    return this.call("subscribeObjectClassAttributesWithRegions", args);
  }

  /**
   * Asks for interactions directed at objects that this federate owns a part of or, universally, at all that it
   * knows.
   * Throws InteractionClassNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  subscribeObjectClassDirectedInteractions(args: {
    class: string;
    interactions: readonly string[];
    universally?: boolean;
  }): Promise<null> {
    return this.call("subscribeObjectClassDirectedInteractions", args);
  }

  /**
   * Reports that this federate has reached a point.
   * Throws SynchronizationPointLabelNotAnnounced, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
   * NotConnected, RTIinternalError.
   */
  synchronizationPointAchieved(args: { label: string; successfully?: boolean }): Promise<null> {
    return this.call("synchronizationPointAchieved", args);
  }

  /**
   * Asks to advance to a time, after every message up to and including it.
   * Throws LogicalTimeAlreadyPassed, InvalidLogicalTime, InTimeAdvancingState, RequestForTimeRegulationPending,
   * RequestForTimeConstrainedPending, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  timeAdvanceRequest(args: { time: Time | bigint }): Promise<null> {
    return this.call("timeAdvanceRequest", args);
  }

  /**
   * Asks to advance to a time, at which more messages may still be sent and received.
   * Throws LogicalTimeAlreadyPassed, InvalidLogicalTime, InTimeAdvancingState, RequestForTimeRegulationPending,
   * RequestForTimeConstrainedPending, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  timeAdvanceRequestAvailable(args: { time: Time | bigint }): Promise<null> {
    return this.call("timeAdvanceRequestAvailable", args);
  }

  /**
   * Removes update regions from attributes of an object.
   * Throws RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined, ObjectInstanceNotKnown,
   * SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  unassociateRegionsForUpdates(args: {
    object: string;
    regions: readonly { attributes: readonly string[]; regions: readonly string[] }[];
  }): Promise<null> {
    return this.call("unassociateRegionsForUpdates", args);
  }

  /**
   * Gives up attributes at once, with or without a taker.
   * Throws AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  unconditionalAttributeOwnershipDivestiture(args: {
    attributes: readonly string[];
    object: string;
    tag?: Bytes | Uint8Array;
  }): Promise<null> {
    return this.call("unconditionalAttributeOwnershipDivestiture", args);
  }

  /**
   * Withdraws a published interaction class.
   * Throws InteractionClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  unpublishInteractionClass(args: { class: string }): Promise<null> {
    return this.call("unpublishInteractionClass", args);
  }

  /**
   * Withdraws published attributes, or the whole class, and gives up their ownership.
   * Throws OwnershipAcquisitionPending, AttributeNotDefined, ObjectClassNotDefined, SaveInProgress,
   * RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  unpublishObjectClassAttributes(args: { attributes?: readonly string[] | null; class: string }): Promise<null> {
    return this.call("unpublishObjectClassAttributes", args);
  }

  /**
   * Withdraws some directed interactions of a class, or all.
   * Throws ObjectClassNotDefined, InteractionClassNotDefined, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  unpublishObjectClassDirectedInteractions(args: {
    class: string;
    interactions?: readonly string[] | null;
  }): Promise<null> {
    return this.call("unpublishObjectClassDirectedInteractions", args);
  }

  /**
   * Withdraws a subscribed interaction class.
   * Throws InteractionClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
   * RTIinternalError.
   */
  unsubscribeInteractionClass(args: { class: string }): Promise<null> {
    return this.call("unsubscribeInteractionClass", args);
  }

  /**
   * Removes regions from the subscription to an interaction class.
   * Throws RegionNotCreatedByThisFederate, InvalidRegion, InteractionClassNotDefined, SaveInProgress,
   * RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  unsubscribeInteractionClassWithRegions(args: { class: string; regions: readonly string[] }): Promise<null> {
    return this.call("unsubscribeInteractionClassWithRegions", args);
  }

  /**
   * Withdraws subscribed attributes, or the whole class.
   * Throws AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  unsubscribeObjectClassAttributes(args: { attributes?: readonly string[] | null; class: string }): Promise<null> {
    return this.call("unsubscribeObjectClassAttributes", args);
  }

  /**
   * Removes regions from the subscriptions to attributes.
   * Throws RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined, ObjectClassNotDefined,
   * SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  unsubscribeObjectClassAttributesWithRegions(args: {
    class: string;
    regions: readonly { attributes: readonly string[]; regions: readonly string[] }[];
  }): Promise<null> {
    return this.call("unsubscribeObjectClassAttributesWithRegions", args);
  }

  /**
   * Withdraws the subscription to some directed interactions of a class, or to all.
   * Throws ObjectClassNotDefined, InteractionClassNotDefined, SaveInProgress, RestoreInProgress,
   * FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  unsubscribeObjectClassDirectedInteractions(args: {
    class: string;
    interactions?: readonly string[] | null;
  }): Promise<null> {
    return this.call("unsubscribeObjectClassDirectedInteractions", args);
  }

  /**
   * Sends new values of owned attributes.
   * Throws AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, InvalidLogicalTime, SaveInProgress,
   * RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
   */
  updateAttributeValues(args: {
    object: string;
    tag?: Bytes | Uint8Array;
    time?: Time | bigint | null;
    values?: object;
  }): Promise<string | null> {
    return this.call("updateAttributeValues", args);
  }
}
