"""Every service. `clients/generate` writes this file from the service catalogue."""

from collections.abc import Iterable, Mapping

from wshla._native import (
    AttributeHandle,
    DimensionHandle,
    FederateHandle,
    InteractionClass,
    InteractionClassHandle,
    MessageRetractionHandle,
    Object,
    ObjectClass,
    ObjectClassHandle,
    ObjectInstanceHandle,
    ParameterHandle,
    Pending,
    RegionHandle,
    Session,
    TransportationTypeHandle,
)
from wshla._types import Bytes, FomModule, Time
from wshla.records import (
    AttributeRegions,
    ConfigurationResult,
    Credentials,
    Joined,
    OrderType,
    RangeBounds,
    ResignAction,
    RtiConfiguration,
    ServiceGroup,
)


class Services:
    _session: Session

    def connect(
        self, configuration: RtiConfiguration | None = None, credentials: Credentials | None = None
    ) -> ConfigurationResult:
        """Opens a session with the RTI.

        Raises Unauthorized, ConnectionFailed, UnsupportedCallbackModel, AlreadyConnected,
        CallNotAllowedFromWithinCallback, InvalidCredentials, RTIinternalError.
        """
        result: ConfigurationResult = self._session.call("connect", (configuration, credentials))
        return result

    def disconnect(self) -> None:
        """Ends the session. The federate must have resigned.

        Raises FederateIsExecutionMember, CallNotAllowedFromWithinCallback, RTIinternalError.
        """
        self._session.call("disconnect", ())

    def create_federation_execution(
        self,
        federation: str,
        modules: Iterable[FomModule] = (),
        mim: FomModule | None = None,
        time_implementation: str | None = None,
    ) -> None:
        """Creates a federation from FOM modules, with the standard MIM and `HLAfloat64Time` unless others are named.

        Raises InconsistentFOM, InvalidFOM, ErrorReadingFOM, CouldNotOpenFOM, FederationExecutionAlreadyExists,
        Unauthorized, CouldNotCreateLogicalTimeFactory, InvalidMIM, ErrorReadingMIM, CouldNotOpenMIM,
        DesignatorIsHLAstandardMIM, NotConnected, RTIinternalError.
        """
        self._session.call("create_federation_execution", (federation, modules, mim, time_implementation))

    def destroy_federation_execution(self, federation: str) -> None:
        """Destroys a federation that has no members.

        Raises FederatesCurrentlyJoined, FederationExecutionDoesNotExist, Unauthorized, NotConnected,
        RTIinternalError.
        """
        self._session.call("destroy_federation_execution", (federation,))

    def list_federation_executions(self) -> None:
        """Asks for `reportFederationExecutions`.

        Raises NotConnected, RTIinternalError.
        """
        self._session.call("list_federation_executions", ())

    def list_federation_execution_members(self, federation: str) -> None:
        """Asks for `reportFederationExecutionMembers`.

        Raises NotConnected, RTIinternalError.
        """
        self._session.call("list_federation_execution_members", (federation,))

    def join_federation_execution(
        self, federate_type: str, federation: str, name: str | None = None, modules: Iterable[FomModule] = ()
    ) -> Joined:
        """Joins a federation and adds any modules to its FOM. Without a name, the RTI picks one.

        Raises CouldNotCreateLogicalTimeFactory, FederationExecutionDoesNotExist, SaveInProgress,
        RestoreInProgress, FederateAlreadyExecutionMember, Unauthorized, CallNotAllowedFromWithinCallback,
        InconsistentFOM, InvalidFOM, ErrorReadingFOM, CouldNotOpenFOM, FederateNameAlreadyInUse, NotConnected,
        RTIinternalError.
        """
        result: Joined = self._session.call("join_federation_execution", (name, federate_type, federation, modules))
        return result

    def resign_federation_execution(self, action: ResignAction) -> None:
        """Leaves the federation.

        Raises InvalidResignAction, OwnershipAcquisitionPending, FederateOwnsAttributes,
        CallNotAllowedFromWithinCallback, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("resign_federation_execution", (action,))

    def register_federation_synchronization_point(
        self, label: str, tag: Bytes | str = b"", federates: Iterable[FederateHandle] | None = None
    ) -> None:
        """Announces a synchronization point to some federates, or to all.

        Raises InvalidFederateHandle, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        self._session.call("register_federation_synchronization_point", (label, tag, federates))

    def synchronization_point_achieved(self, label: str, successfully: bool = True) -> None:
        """Reports that this federate has reached a point.

        Raises SynchronizationPointLabelNotAnnounced, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("synchronization_point_achieved", (label, successfully))

    def request_federation_save(self, label: str, time: Time | None = None) -> None:
        """Starts a save, now or at a logical time.

        Raises LogicalTimeAlreadyPassed, InvalidLogicalTime, FederateUnableToUseTime, SaveInProgress,
        RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("request_federation_save", (label, time))

    def federate_save_begun(self) -> None:
        """Reports that this federate has started to save its state.

        Raises SaveNotInitiated, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("federate_save_begun", ())

    def federate_save_complete(self) -> None:
        """Reports that this federate has saved its state.

        Raises FederateHasNotBegunSave, RestoreInProgress, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        self._session.call("federate_save_complete", ())

    def federate_save_not_complete(self) -> None:
        """Reports that this federate could not save its state.

        Raises FederateHasNotBegunSave, RestoreInProgress, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        self._session.call("federate_save_not_complete", ())

    def abort_federation_save(self) -> None:
        """Ends the running save as failed.

        Raises SaveNotInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("abort_federation_save", ())

    def query_federation_save_status(self) -> None:
        """Asks for `federationSaveStatusResponse`.

        Raises RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("query_federation_save_status", ())

    def request_federation_restore(self, label: str) -> None:
        """Starts to restore a save.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("request_federation_restore", (label,))

    def federate_restore_complete(self) -> None:
        """Reports that this federate has restored its state.

        Raises RestoreNotRequested, SaveInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("federate_restore_complete", ())

    def federate_restore_not_complete(self) -> None:
        """Reports that this federate could not restore its state.

        Raises RestoreNotRequested, SaveInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("federate_restore_not_complete", ())

    def abort_federation_restore(self) -> None:
        """Ends the running restore as failed.

        Raises RestoreNotInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("abort_federation_restore", ())

    def query_federation_restore_status(self) -> None:
        """Asks for `federationRestoreStatusResponse`.

        Raises SaveInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("query_federation_restore_status", ())

    def publish_object_class_attributes(
        self, class_: ObjectClassHandle | ObjectClass, attributes: Iterable[AttributeHandle | str]
    ) -> None:
        """Declares attributes that this federate may own at a class.

        Raises AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("publish_object_class_attributes", (class_, attributes))

    def unpublish_object_class_attributes(
        self, class_: ObjectClassHandle | ObjectClass, attributes: Iterable[AttributeHandle | str] | None = None
    ) -> None:
        """Withdraws published attributes, or the whole class, and gives up their ownership.

        Raises OwnershipAcquisitionPending, AttributeNotDefined, ObjectClassNotDefined, SaveInProgress,
        RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("unpublish_object_class_attributes", (class_, attributes))

    def publish_interaction_class(self, class_: InteractionClassHandle | InteractionClass) -> None:
        """Declares an interaction class that this federate may send.

        Raises InteractionClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        self._session.call("publish_interaction_class", (class_,))

    def unpublish_interaction_class(self, class_: InteractionClassHandle | InteractionClass) -> None:
        """Withdraws a published interaction class.

        Raises InteractionClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        self._session.call("unpublish_interaction_class", (class_,))

    def publish_object_class_directed_interactions(
        self, class_: ObjectClassHandle | ObjectClass, interactions: Iterable[InteractionClassHandle | InteractionClass]
    ) -> None:
        """Declares interactions that this federate may direct at objects of a class.

        Raises InteractionClassNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("publish_object_class_directed_interactions", (class_, interactions))

    def unpublish_object_class_directed_interactions(
        self,
        class_: ObjectClassHandle | ObjectClass,
        interactions: Iterable[InteractionClassHandle | InteractionClass] | None = None,
    ) -> None:
        """Withdraws some directed interactions of a class, or all.

        Raises ObjectClassNotDefined, InteractionClassNotDefined, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("unpublish_object_class_directed_interactions", (class_, interactions))

    def subscribe_object_class_attributes(
        self,
        class_: ObjectClassHandle | ObjectClass,
        attributes: Iterable[AttributeHandle | str],
        rate: str | None = None,
        passive: bool = False,
    ) -> None:
        """Asks for the objects of a class and these attributes' updates, at most at a named rate.

        Raises AttributeNotDefined, ObjectClassNotDefined, InvalidUpdateRateDesignator, SaveInProgress,
        RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("subscribe_object_class_attributes", (class_, attributes, rate, passive))

    def unsubscribe_object_class_attributes(
        self, class_: ObjectClassHandle | ObjectClass, attributes: Iterable[AttributeHandle | str] | None = None
    ) -> None:
        """Withdraws subscribed attributes, or the whole class.

        Raises AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("unsubscribe_object_class_attributes", (class_, attributes))

    def subscribe_interaction_class(
        self, class_: InteractionClassHandle | InteractionClass, passive: bool = False
    ) -> None:
        """Asks for the interactions of a class and its subclasses.

        Raises FederateServiceInvocationsAreBeingReportedViaMOM, InteractionClassNotDefined, SaveInProgress,
        RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("subscribe_interaction_class", (class_, passive))

    def unsubscribe_interaction_class(self, class_: InteractionClassHandle | InteractionClass) -> None:
        """Withdraws a subscribed interaction class.

        Raises InteractionClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        self._session.call("unsubscribe_interaction_class", (class_,))

    def subscribe_object_class_directed_interactions(
        self,
        class_: ObjectClassHandle | ObjectClass,
        interactions: Iterable[InteractionClassHandle | InteractionClass],
        universally: bool = False,
    ) -> None:
        """Asks for interactions directed at objects that this federate owns a part of or, universally, at all that
        it knows.

        Raises InteractionClassNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("subscribe_object_class_directed_interactions", (class_, interactions, universally))

    def unsubscribe_object_class_directed_interactions(
        self,
        class_: ObjectClassHandle | ObjectClass,
        interactions: Iterable[InteractionClassHandle | InteractionClass] | None = None,
    ) -> None:
        """Withdraws the subscription to some directed interactions of a class, or to all.

        Raises ObjectClassNotDefined, InteractionClassNotDefined, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("unsubscribe_object_class_directed_interactions", (class_, interactions))

    def reserve_object_instance_name(self, name: str) -> None:
        """Asks for the right to register an object under a name. A callback answers.

        Raises IllegalName, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        self._session.call("reserve_object_instance_name", (name,))

    def release_object_instance_name(self, name: str) -> None:
        """Gives up a reserved name.

        Raises ObjectInstanceNameNotReserved, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        self._session.call("release_object_instance_name", (name,))

    def reserve_multiple_object_instance_names(self, names: Iterable[str]) -> None:
        """Asks for several names at once. A callback answers.

        Raises IllegalName, NameSetWasEmpty, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        self._session.call("reserve_multiple_object_instance_names", (names,))

    def release_multiple_object_instance_names(self, names: Iterable[str]) -> None:
        """Gives up several reserved names.

        Raises ObjectInstanceNameNotReserved, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        self._session.call("release_multiple_object_instance_names", (names,))

    def register_object_instance(
        self, class_: ObjectClassHandle | ObjectClass, name: str | None = None
    ) -> ObjectInstanceHandle:
        """Creates an object of a published class, under a reserved name or one that the RTI picks.

        Raises ObjectClassNotPublished, ObjectClassNotDefined, ObjectInstanceNameInUse,
        ObjectInstanceNameNotReserved, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        result: ObjectInstanceHandle = self._session.call("register_object_instance", (class_, name))
        return result

    def update_attribute_values(
        self,
        object: ObjectInstanceHandle | Object,
        values: Mapping[AttributeHandle, Bytes] | Mapping[str, object],
        tag: Bytes | str = b"",
        time: Time | None = None,
    ) -> Pending:
        """Sends new values of owned attributes.

        Raises AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, InvalidLogicalTime, SaveInProgress,
        RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: Pending = self._session.call("update_attribute_values", (object, values, tag, time))
        return result

    def send_interaction(
        self,
        class_: InteractionClassHandle | InteractionClass,
        values: Mapping[ParameterHandle, Bytes] | Mapping[str, object],
        tag: Bytes | str = b"",
        time: Time | None = None,
    ) -> Pending:
        """Sends an interaction of a published class.

        Raises InteractionClassNotPublished, InteractionParameterNotDefined, InteractionClassNotDefined,
        InvalidLogicalTime, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        result: Pending = self._session.call("send_interaction", (class_, values, tag, time))
        return result

    def send_directed_interaction(
        self,
        class_: InteractionClassHandle | InteractionClass,
        object: ObjectInstanceHandle | Object,
        values: Mapping[ParameterHandle, Bytes] | Mapping[str, object],
        tag: Bytes | str = b"",
        time: Time | None = None,
    ) -> Pending:
        """Sends an interaction that is aimed at one object.

        Raises ObjectInstanceNotKnown, InteractionClassNotPublished, InteractionParameterNotDefined,
        InteractionClassNotDefined, InvalidLogicalTime, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: Pending = self._session.call("send_directed_interaction", (class_, object, values, tag, time))
        return result

    def delete_object_instance(
        self, object: ObjectInstanceHandle | Object, tag: Bytes | str = b"", time: Time | None = None
    ) -> Pending:
        """Deletes an object from the federation.

        Raises DeletePrivilegeNotHeld, ObjectInstanceNotKnown, InvalidLogicalTime, SaveInProgress,
        RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: Pending = self._session.call("delete_object_instance", (object, tag, time))
        return result

    def local_delete_object_instance(self, object: ObjectInstanceHandle | Object) -> None:
        """Forgets an object, so that it can be discovered anew.

        Raises OwnershipAcquisitionPending, FederateOwnsAttributes, ObjectInstanceNotKnown, SaveInProgress,
        RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("local_delete_object_instance", (object,))

    def request_instance_attribute_value_update(
        self, object: ObjectInstanceHandle | Object, attributes: Iterable[AttributeHandle | str], tag: Bytes | str = b""
    ) -> None:
        """Asks the owners of an object's attributes to send their values.

        Raises AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("request_instance_attribute_value_update", (object, attributes, tag))

    def request_class_attribute_value_update(
        self,
        class_: ObjectClassHandle | ObjectClass,
        attributes: Iterable[AttributeHandle | str],
        tag: Bytes | str = b"",
    ) -> None:
        """Asks for the values of every object of a class and its subclasses.

        Raises AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("request_class_attribute_value_update", (class_, attributes, tag))

    def request_attribute_transportation_type_change(
        self,
        object: ObjectInstanceHandle | Object,
        attributes: Iterable[AttributeHandle | str],
        transportation: TransportationTypeHandle,
    ) -> None:
        """Changes how owned attributes of one object travel.

        Raises AttributeAlreadyBeingChanged, AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown,
        InvalidTransportationTypeHandle, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        self._session.call("request_attribute_transportation_type_change", (object, attributes, transportation))

    def change_default_attribute_transportation_type(
        self,
        class_: ObjectClassHandle | ObjectClass,
        attributes: Iterable[AttributeHandle | str],
        transportation: TransportationTypeHandle,
    ) -> None:
        """Changes how attributes travel that this federate comes to own later.

        Raises AttributeNotDefined, ObjectClassNotDefined, InvalidTransportationTypeHandle, SaveInProgress,
        RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("change_default_attribute_transportation_type", (class_, attributes, transportation))

    def query_attribute_transportation_type(
        self, object: ObjectInstanceHandle | Object, attribute: AttributeHandle | str
    ) -> None:
        """Asks for `reportAttributeTransportationType`.

        Raises AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("query_attribute_transportation_type", (object, attribute))

    def request_interaction_transportation_type_change(
        self, class_: InteractionClassHandle | InteractionClass, transportation: TransportationTypeHandle
    ) -> None:
        """Changes how this federate's interactions of a class travel.

        Raises InteractionClassAlreadyBeingChanged, InteractionClassNotPublished, InteractionClassNotDefined,
        InvalidTransportationTypeHandle, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        self._session.call("request_interaction_transportation_type_change", (class_, transportation))

    def query_interaction_transportation_type(
        self, federate: FederateHandle, class_: InteractionClassHandle | InteractionClass
    ) -> None:
        """Asks for `reportInteractionTransportationType`.

        Raises InteractionClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        self._session.call("query_interaction_transportation_type", (federate, class_))

    def unconditional_attribute_ownership_divestiture(
        self, object: ObjectInstanceHandle | Object, attributes: Iterable[AttributeHandle | str], tag: Bytes | str = b""
    ) -> None:
        """Gives up attributes at once, with or without a taker.

        Raises AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("unconditional_attribute_ownership_divestiture", (object, attributes, tag))

    def negotiated_attribute_ownership_divestiture(
        self, object: ObjectInstanceHandle | Object, attributes: Iterable[AttributeHandle | str], tag: Bytes | str = b""
    ) -> None:
        """Offers attributes, and keeps them until a taker is confirmed.

        Raises AttributeAlreadyBeingDivested, AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown,
        SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("negotiated_attribute_ownership_divestiture", (object, attributes, tag))

    def confirm_divestiture(
        self, object: ObjectInstanceHandle | Object, attributes: Iterable[AttributeHandle | str], tag: Bytes | str = b""
    ) -> None:
        """Hands offered attributes over to their taker.

        Raises NoAcquisitionPending, AttributeDivestitureWasNotRequested, AttributeNotOwned, AttributeNotDefined,
        ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        self._session.call("confirm_divestiture", (object, attributes, tag))

    def attribute_ownership_acquisition(
        self, object: ObjectInstanceHandle | Object, attributes: Iterable[AttributeHandle | str], tag: Bytes | str = b""
    ) -> None:
        """Asks for attributes, and asks their owners to release them.

        Raises AttributeNotPublished, ObjectClassNotPublished, FederateOwnsAttributes, AttributeNotDefined,
        ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        self._session.call("attribute_ownership_acquisition", (object, attributes, tag))

    def attribute_ownership_acquisition_if_available(
        self, object: ObjectInstanceHandle | Object, attributes: Iterable[AttributeHandle | str], tag: Bytes | str = b""
    ) -> None:
        """Takes those of the attributes that are unowned or on offer.

        Raises AttributeAlreadyBeingAcquired, AttributeNotPublished, ObjectClassNotPublished,
        FederateOwnsAttributes, AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("attribute_ownership_acquisition_if_available", (object, attributes, tag))

    def attribute_ownership_release_denied(
        self, object: ObjectInstanceHandle | Object, attributes: Iterable[AttributeHandle | str], tag: Bytes | str = b""
    ) -> None:
        """Refuses to release attributes.

        Raises AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("attribute_ownership_release_denied", (object, attributes, tag))

    def attribute_ownership_divestiture_if_wanted(
        self, object: ObjectInstanceHandle | Object, attributes: Iterable[AttributeHandle | str], tag: Bytes | str = b""
    ) -> list[AttributeHandle]:
        """Gives up, and returns, those of the attributes that another federate wants.

        Raises AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: list[AttributeHandle] = self._session.call(
            "attribute_ownership_divestiture_if_wanted", (object, attributes, tag)
        )
        return result

    def cancel_negotiated_attribute_ownership_divestiture(
        self, object: ObjectInstanceHandle | Object, attributes: Iterable[AttributeHandle | str]
    ) -> None:
        """Takes back an offer of attributes.

        Raises AttributeDivestitureWasNotRequested, AttributeNotOwned, AttributeNotDefined,
        ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        self._session.call("cancel_negotiated_attribute_ownership_divestiture", (object, attributes))

    def cancel_attribute_ownership_acquisition(
        self, object: ObjectInstanceHandle | Object, attributes: Iterable[AttributeHandle | str]
    ) -> None:
        """Takes back a request for attributes.

        Raises AttributeAcquisitionWasNotRequested, AttributeAlreadyOwned, AttributeNotDefined,
        ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        self._session.call("cancel_attribute_ownership_acquisition", (object, attributes))

    def query_attribute_ownership(
        self, object: ObjectInstanceHandle | Object, attributes: Iterable[AttributeHandle | str]
    ) -> None:
        """Asks who owns attributes. Callbacks answer.

        Raises AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("query_attribute_ownership", (object, attributes))

    def is_attribute_owned_by_federate(
        self, object: ObjectInstanceHandle | Object, attribute: AttributeHandle | str
    ) -> bool:
        """Tells whether this federate owns an attribute.

        Raises AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: bool = self._session.call("is_attribute_owned_by_federate", (object, attribute))
        return result

    def enable_time_regulation(self, lookahead: Time) -> None:
        """Lets this federate send in timestamp order, at least `lookahead` ahead of its time.

        Raises InvalidLookahead, InTimeAdvancingState, RequestForTimeRegulationPending,
        TimeRegulationAlreadyEnabled, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        self._session.call("enable_time_regulation", (lookahead,))

    def disable_time_regulation(self) -> None:
        """Stops this federate from holding back the time of others.

        Raises TimeRegulationIsNotEnabled, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        self._session.call("disable_time_regulation", ())

    def enable_time_constrained(self) -> None:
        """Lets this federate receive in timestamp order.

        Raises InTimeAdvancingState, RequestForTimeConstrainedPending, TimeConstrainedAlreadyEnabled,
        SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("enable_time_constrained", ())

    def disable_time_constrained(self) -> None:
        """Lets this federate advance freely and receive everything as it arrives.

        Raises TimeConstrainedIsNotEnabled, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        self._session.call("disable_time_constrained", ())

    def time_advance_request(self, time: Time) -> None:
        """Asks to advance to a time, after every message up to and including it.

        Raises LogicalTimeAlreadyPassed, InvalidLogicalTime, InTimeAdvancingState,
        RequestForTimeRegulationPending, RequestForTimeConstrainedPending, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("time_advance_request", (time,))

    def time_advance_request_available(self, time: Time) -> None:
        """Asks to advance to a time, at which more messages may still be sent and received.

        Raises LogicalTimeAlreadyPassed, InvalidLogicalTime, InTimeAdvancingState,
        RequestForTimeRegulationPending, RequestForTimeConstrainedPending, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("time_advance_request_available", (time,))

    def next_message_request(self, time: Time) -> None:
        """Asks to advance to the next timestamp-ordered message, or to a time if that comes first.

        Raises LogicalTimeAlreadyPassed, InvalidLogicalTime, InTimeAdvancingState,
        RequestForTimeRegulationPending, RequestForTimeConstrainedPending, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("next_message_request", (time,))

    def next_message_request_available(self, time: Time) -> None:
        """As `nextMessageRequest`, but more messages may follow at the granted time.

        Raises LogicalTimeAlreadyPassed, InvalidLogicalTime, InTimeAdvancingState,
        RequestForTimeRegulationPending, RequestForTimeConstrainedPending, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("next_message_request_available", (time,))

    def flush_queue_request(self, time: Time) -> None:
        """Takes every queued message now, and advances as far toward a time as is safe.

        Raises LogicalTimeAlreadyPassed, InvalidLogicalTime, InTimeAdvancingState,
        RequestForTimeRegulationPending, RequestForTimeConstrainedPending, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("flush_queue_request", (time,))

    def enable_asynchronous_delivery(self) -> None:
        """Lets receive-order messages reach this constrained federate between advances too.

        Raises AsynchronousDeliveryAlreadyEnabled, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        self._session.call("enable_asynchronous_delivery", ())

    def disable_asynchronous_delivery(self) -> None:
        """Holds receive-order messages until this constrained federate advances.

        Raises AsynchronousDeliveryAlreadyDisabled, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        self._session.call("disable_asynchronous_delivery", ())

    def query_galt(self) -> Time | None:
        """Gives the greatest available logical time: the bound that the other regulators set.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: Time | None = self._session.call("query_galt", ())
        return result

    def query_logical_time(self) -> Time:
        """Gives this federate's logical time.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: Time = self._session.call("query_logical_time", ())
        return result

    def query_lits(self) -> Time | None:
        """Gives the least timestamp that this federate may yet receive.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: Time | None = self._session.call("query_lits", ())
        return result

    def modify_lookahead(self, lookahead: Time) -> None:
        """Changes the lookahead. A smaller one phases in as time advances.

        Raises InvalidLookahead, InTimeAdvancingState, TimeRegulationIsNotEnabled, SaveInProgress,
        RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("modify_lookahead", (lookahead,))

    def query_lookahead(self) -> Time:
        """Gives the lookahead now in force.

        Raises TimeRegulationIsNotEnabled, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        result: Time = self._session.call("query_lookahead", ())
        return result

    def retract(self, retraction: MessageRetractionHandle) -> None:
        """Takes back a message that was sent in timestamp order.

        Raises MessageCanNoLongerBeRetracted, InvalidMessageRetractionHandle, TimeRegulationIsNotEnabled,
        SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("retract", (retraction,))

    def change_attribute_order_type(
        self, object: ObjectInstanceHandle | Object, attributes: Iterable[AttributeHandle | str], order: OrderType
    ) -> None:
        """Changes the preferred order of owned attributes of one object.

        Raises AttributeNotOwned, AttributeNotDefined, ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("change_attribute_order_type", (object, attributes, order))

    def change_default_attribute_order_type(
        self, class_: ObjectClassHandle | ObjectClass, attributes: Iterable[AttributeHandle | str], order: OrderType
    ) -> None:
        """Changes the preferred order of attributes that this federate comes to own later.

        Raises AttributeNotDefined, ObjectClassNotDefined, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("change_default_attribute_order_type", (class_, attributes, order))

    def change_interaction_order_type(
        self, class_: InteractionClassHandle | InteractionClass, order: OrderType
    ) -> None:
        """Changes the preferred order of this federate's interactions of a class.

        Raises InteractionClassNotPublished, InteractionClassNotDefined, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("change_interaction_order_type", (class_, order))

    def create_region(self, dimensions: Iterable[DimensionHandle]) -> RegionHandle:
        """Creates a region over some dimensions. Set and commit its ranges before use.

        Raises InvalidDimensionHandle, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        result: RegionHandle = self._session.call("create_region", (dimensions,))
        return result

    def commit_region_modifications(self, regions: Iterable[RegionHandle]) -> None:
        """Puts the ranges that were set into effect.

        Raises RegionNotCreatedByThisFederate, InvalidRegion, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("commit_region_modifications", (regions,))

    def delete_region(self, region: RegionHandle) -> None:
        """Deletes a region that is not in use.

        Raises RegionInUseForUpdateOrSubscription, RegionNotCreatedByThisFederate, InvalidRegion, SaveInProgress,
        RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("delete_region", (region,))

    def register_object_instance_with_regions(
        self, class_: ObjectClassHandle | ObjectClass, regions: Iterable[AttributeRegions], name: str | None = None
    ) -> ObjectInstanceHandle:
        """Creates an object whose attributes have update regions.

        Raises InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotPublished,
        ObjectClassNotPublished, AttributeNotDefined, ObjectClassNotDefined, ObjectInstanceNameInUse,
        ObjectInstanceNameNotReserved, SaveInProgress, RestoreInProgress, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        result: ObjectInstanceHandle = self._session.call(
            "register_object_instance_with_regions", (class_, regions, name)
        )
        return result

    def associate_regions_for_updates(
        self, object: ObjectInstanceHandle | Object, regions: Iterable[AttributeRegions]
    ) -> None:
        """Adds update regions to attributes of an object.

        Raises InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined,
        ObjectInstanceNotKnown, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        self._session.call("associate_regions_for_updates", (object, regions))

    def unassociate_regions_for_updates(
        self, object: ObjectInstanceHandle | Object, regions: Iterable[AttributeRegions]
    ) -> None:
        """Removes update regions from attributes of an object.

        Raises RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined, ObjectInstanceNotKnown,
        SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("unassociate_regions_for_updates", (object, regions))

    def subscribe_object_class_attributes_with_regions(
        self,
        class_: ObjectClassHandle | ObjectClass,
        regions: Iterable[AttributeRegions],
        passive: bool = False,
        rate: str | None = None,
    ) -> None:
        """Subscribes to attributes whose update regions overlap these.

        Raises InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined,
        ObjectClassNotDefined, InvalidUpdateRateDesignator, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("subscribe_object_class_attributes_with_regions", (class_, regions, passive, rate))

    def unsubscribe_object_class_attributes_with_regions(
        self, class_: ObjectClassHandle | ObjectClass, regions: Iterable[AttributeRegions]
    ) -> None:
        """Removes regions from the subscriptions to attributes.

        Raises RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined, ObjectClassNotDefined,
        SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("unsubscribe_object_class_attributes_with_regions", (class_, regions))

    def subscribe_interaction_class_with_regions(
        self, class_: InteractionClassHandle | InteractionClass, regions: Iterable[RegionHandle], passive: bool = False
    ) -> None:
        """Subscribes to interactions that are sent in regions overlapping these.

        Raises FederateServiceInvocationsAreBeingReportedViaMOM, InvalidRegionContext,
        RegionNotCreatedByThisFederate, InvalidRegion, InteractionClassNotDefined, SaveInProgress,
        RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("subscribe_interaction_class_with_regions", (class_, passive, regions))

    def unsubscribe_interaction_class_with_regions(
        self, class_: InteractionClassHandle | InteractionClass, regions: Iterable[RegionHandle]
    ) -> None:
        """Removes regions from the subscription to an interaction class.

        Raises RegionNotCreatedByThisFederate, InvalidRegion, InteractionClassNotDefined, SaveInProgress,
        RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("unsubscribe_interaction_class_with_regions", (class_, regions))

    def send_interaction_with_regions(
        self,
        class_: InteractionClassHandle | InteractionClass,
        values: Mapping[ParameterHandle, Bytes] | Mapping[str, object],
        regions: Iterable[RegionHandle],
        tag: Bytes | str = b"",
        time: Time | None = None,
    ) -> Pending:
        """Sends an interaction to the subscribers whose regions overlap these.

        Raises InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, InteractionClassNotPublished,
        InteractionParameterNotDefined, InteractionClassNotDefined, InvalidLogicalTime, SaveInProgress,
        RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: Pending = self._session.call("send_interaction_with_regions", (class_, values, regions, tag, time))
        return result

    def request_attribute_value_update_with_regions(
        self, class_: ObjectClassHandle | ObjectClass, regions: Iterable[AttributeRegions], tag: Bytes | str = b""
    ) -> None:
        """Asks for the values of attributes whose update regions overlap these.

        Raises InvalidRegionContext, RegionNotCreatedByThisFederate, InvalidRegion, AttributeNotDefined,
        ObjectClassNotDefined, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        self._session.call("request_attribute_value_update_with_regions", (class_, regions, tag))

    def get_federate_handle(self, name: str) -> FederateHandle:
        """Finds a member by its name.

        Raises NameNotFound, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: FederateHandle = self._session.call("get_federate_handle", (name,))
        return result

    def get_federate_name(self, federate: FederateHandle) -> str:
        """Gives a federate's name.

        Raises InvalidFederateHandle, FederateHandleNotKnown, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        result: str = self._session.call("get_federate_name", (federate,))
        return result

    def get_object_class_handle(self, name: str) -> ObjectClassHandle:
        """Finds an object class by its dotted name, with or without the root, or by its last name alone.

        Raises NameNotFound, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: ObjectClassHandle = self._session.call("get_object_class_handle", (name,))
        return result

    def get_object_class_name(self, class_: ObjectClassHandle | ObjectClass) -> str:
        """Gives an object class's full name.

        Raises InvalidObjectClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: str = self._session.call("get_object_class_name", (class_,))
        return result

    def get_known_object_class_handle(self, object: ObjectInstanceHandle | Object) -> ObjectClassHandle:
        """Gives the class at which this federate knows an object.

        Raises ObjectInstanceNotKnown, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: ObjectClassHandle = self._session.call("get_known_object_class_handle", (object,))
        return result

    def get_object_instance_handle(self, name: str) -> ObjectInstanceHandle:
        """Finds a known object by its name.

        Raises ObjectInstanceNotKnown, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: ObjectInstanceHandle = self._session.call("get_object_instance_handle", (name,))
        return result

    def get_object_instance_name(self, object: ObjectInstanceHandle | Object) -> str:
        """Gives a known object's name.

        Raises ObjectInstanceNotKnown, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: str = self._session.call("get_object_instance_name", (object,))
        return result

    def get_attribute_handle(self, class_: ObjectClassHandle | ObjectClass, name: str) -> AttributeHandle:
        """Finds an attribute of a class, inherited ones included.

        Raises NameNotFound, InvalidObjectClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: AttributeHandle = self._session.call("get_attribute_handle", (class_, name))
        return result

    def get_attribute_name(self, class_: ObjectClassHandle | ObjectClass, attribute: AttributeHandle | str) -> str:
        """Gives an attribute's name.

        Raises AttributeNotDefined, InvalidAttributeHandle, InvalidObjectClassHandle, FederateNotExecutionMember,
        NotConnected, RTIinternalError.
        """
        result: str = self._session.call("get_attribute_name", (class_, attribute))
        return result

    def get_update_rate_value(self, rate: str) -> float:
        """Gives a named update rate in hertz.

        Raises InvalidUpdateRateDesignator, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: float = self._session.call("get_update_rate_value", (rate,))
        return result

    def get_update_rate_value_for_attribute(
        self, object: ObjectInstanceHandle | Object, attribute: AttributeHandle | str
    ) -> float:
        """Gives the rate in hertz to which an attribute is reduced for this federate, or 0.

        Raises ObjectInstanceNotKnown, AttributeNotDefined, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        result: float = self._session.call("get_update_rate_value_for_attribute", (object, attribute))
        return result

    def get_interaction_class_handle(self, name: str) -> InteractionClassHandle:
        """Finds an interaction class by its dotted name, with or without the root, or by its last name alone.

        Raises NameNotFound, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: InteractionClassHandle = self._session.call("get_interaction_class_handle", (name,))
        return result

    def get_interaction_class_name(self, class_: InteractionClassHandle | InteractionClass) -> str:
        """Gives an interaction class's full name.

        Raises InvalidInteractionClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: str = self._session.call("get_interaction_class_name", (class_,))
        return result

    def get_parameter_handle(self, class_: InteractionClassHandle | InteractionClass, name: str) -> ParameterHandle:
        """Finds a parameter of a class, inherited ones included.

        Raises NameNotFound, InvalidInteractionClassHandle, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        result: ParameterHandle = self._session.call("get_parameter_handle", (class_, name))
        return result

    def get_parameter_name(
        self, class_: InteractionClassHandle | InteractionClass, parameter: ParameterHandle | str
    ) -> str:
        """Gives a parameter's name.

        Raises InteractionParameterNotDefined, InvalidParameterHandle, InvalidInteractionClassHandle,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: str = self._session.call("get_parameter_name", (class_, parameter))
        return result

    def get_order_type(self, name: str) -> OrderType:
        """Finds an order type by its name.

        Raises InvalidOrderName, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: OrderType = self._session.call("get_order_type", (name,))
        return result

    def get_order_name(self, order: OrderType) -> str:
        """Gives an order type's name.

        Raises InvalidOrderType, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: str = self._session.call("get_order_name", (order,))
        return result

    def get_transportation_type_handle(self, name: str) -> TransportationTypeHandle:
        """Finds a transportation type by its name.

        Raises InvalidTransportationName, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: TransportationTypeHandle = self._session.call("get_transportation_type_handle", (name,))
        return result

    def get_transportation_type_name(self, transportation: TransportationTypeHandle) -> str:
        """Gives a transportation type's name.

        Raises InvalidTransportationTypeHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: str = self._session.call("get_transportation_type_name", (transportation,))
        return result

    def get_available_dimensions_for_object_class(
        self, class_: ObjectClassHandle | ObjectClass
    ) -> list[DimensionHandle]:
        """Gives the dimensions that regions may have for an object class.

        Raises InvalidObjectClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: list[DimensionHandle] = self._session.call("get_available_dimensions_for_object_class", (class_,))
        return result

    def get_available_dimensions_for_interaction_class(
        self, class_: InteractionClassHandle | InteractionClass
    ) -> list[DimensionHandle]:
        """Gives the dimensions that regions may have for an interaction class.

        Raises InvalidInteractionClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: list[DimensionHandle] = self._session.call("get_available_dimensions_for_interaction_class", (class_,))
        return result

    def get_dimension_handle(self, name: str) -> DimensionHandle:
        """Finds a dimension by its name.

        Raises NameNotFound, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: DimensionHandle = self._session.call("get_dimension_handle", (name,))
        return result

    def get_dimension_name(self, dimension: DimensionHandle) -> str:
        """Gives a dimension's name.

        Raises InvalidDimensionHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: str = self._session.call("get_dimension_name", (dimension,))
        return result

    def get_dimension_upper_bound(self, dimension: DimensionHandle) -> int:
        """Gives the end of a dimension's range.

        Raises InvalidDimensionHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: int = self._session.call("get_dimension_upper_bound", (dimension,))
        return result

    def get_dimension_handle_set(self, region: RegionHandle) -> list[DimensionHandle]:
        """Gives a region's dimensions.

        Raises InvalidRegion, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        result: list[DimensionHandle] = self._session.call("get_dimension_handle_set", (region,))
        return result

    def get_range_bounds(self, region: RegionHandle, dimension: DimensionHandle) -> RangeBounds:
        """Gives a region's range in one dimension.

        Raises RegionDoesNotContainSpecifiedDimension, InvalidRegion, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: RangeBounds = self._session.call("get_range_bounds", (region, dimension))
        return result

    def set_range_bounds(self, region: RegionHandle, dimension: DimensionHandle, bounds: RangeBounds) -> None:
        """Sets a region's range in one dimension, to take effect at the next commit.

        Raises InvalidRangeBound, RegionDoesNotContainSpecifiedDimension, RegionNotCreatedByThisFederate,
        InvalidRegion, SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected,
        RTIinternalError.
        """
        self._session.call("set_range_bounds", (region, dimension, bounds))

    def normalize_service_group(self, group: ServiceGroup) -> int:
        """Gives a service group's point in the MOM's dimension.

        Raises InvalidServiceGroup, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: int = self._session.call("normalize_service_group", (group,))
        return result

    def normalize_federate_handle(self, federate: FederateHandle) -> int:
        """Gives a federate's point in the MOM's dimension.

        Raises InvalidFederateHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: int = self._session.call("normalize_federate_handle", (federate,))
        return result

    def normalize_object_class_handle(self, class_: ObjectClassHandle | ObjectClass) -> int:
        """Gives an object class's point in the MOM's dimension.

        Raises InvalidObjectClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: int = self._session.call("normalize_object_class_handle", (class_,))
        return result

    def normalize_interaction_class_handle(self, class_: InteractionClassHandle | InteractionClass) -> int:
        """Gives an interaction class's point in the MOM's dimension.

        Raises InvalidInteractionClassHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: int = self._session.call("normalize_interaction_class_handle", (class_,))
        return result

    def normalize_object_instance_handle(self, object: ObjectInstanceHandle | Object) -> int:
        """Gives an object's point in the MOM's dimension.

        Raises InvalidObjectInstanceHandle, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: int = self._session.call("normalize_object_instance_handle", (object,))
        return result

    def get_object_class_relevance_advisory_switch(self) -> bool:
        """Tells whether this federate is told when to start and stop registering objects.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: bool = self._session.call("get_object_class_relevance_advisory_switch", ())
        return result

    def set_object_class_relevance_advisory_switch(self, value: bool) -> None:
        """Sets whether this federate is told when to start and stop registering objects.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("set_object_class_relevance_advisory_switch", (value,))

    def get_attribute_relevance_advisory_switch(self) -> bool:
        """Tells whether this federate is told when to turn updates on and off.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: bool = self._session.call("get_attribute_relevance_advisory_switch", ())
        return result

    def set_attribute_relevance_advisory_switch(self, value: bool) -> None:
        """Sets whether this federate is told when to turn updates on and off.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("set_attribute_relevance_advisory_switch", (value,))

    def get_attribute_scope_advisory_switch(self) -> bool:
        """Tells whether this federate is told when attributes enter and leave its scope.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: bool = self._session.call("get_attribute_scope_advisory_switch", ())
        return result

    def set_attribute_scope_advisory_switch(self, value: bool) -> None:
        """Sets whether this federate is told when attributes enter and leave its scope.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("set_attribute_scope_advisory_switch", (value,))

    def get_interaction_relevance_advisory_switch(self) -> bool:
        """Tells whether this federate is told when to turn interactions on and off.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: bool = self._session.call("get_interaction_relevance_advisory_switch", ())
        return result

    def set_interaction_relevance_advisory_switch(self, value: bool) -> None:
        """Sets whether this federate is told when to turn interactions on and off.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("set_interaction_relevance_advisory_switch", (value,))

    def get_convey_region_designator_sets_switch(self) -> bool:
        """Tells whether messages reach this federate with the regions that they were sent in.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: bool = self._session.call("get_convey_region_designator_sets_switch", ())
        return result

    def set_convey_region_designator_sets_switch(self, value: bool) -> None:
        """Sets whether messages reach this federate with the regions that they were sent in.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("set_convey_region_designator_sets_switch", (value,))

    def get_automatic_resign_directive(self) -> ResignAction:
        """Gives the action with which the RTI resigns this federate if it is lost.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: ResignAction = self._session.call("get_automatic_resign_directive", ())
        return result

    def set_automatic_resign_directive(self, value: ResignAction) -> None:
        """Sets the action with which the RTI resigns this federate if it is lost.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("set_automatic_resign_directive", (value,))

    def get_service_reporting_switch(self) -> bool:
        """Tells whether the MOM reports this federate's calls and callbacks.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: bool = self._session.call("get_service_reporting_switch", ())
        return result

    def set_service_reporting_switch(self, value: bool) -> None:
        """Sets whether the MOM reports this federate's calls and callbacks.

        Raises ReportServiceInvocationsAreSubscribed, SaveInProgress, RestoreInProgress,
        FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("set_service_reporting_switch", (value,))

    def get_exception_reporting_switch(self) -> bool:
        """Tells whether the MOM reports this federate's exceptions.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: bool = self._session.call("get_exception_reporting_switch", ())
        return result

    def set_exception_reporting_switch(self, value: bool) -> None:
        """Sets whether the MOM reports this federate's exceptions.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("set_exception_reporting_switch", (value,))

    def get_send_service_reports_to_file_switch(self) -> bool:
        """Tells whether this federate's service reports go to a file.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: bool = self._session.call("get_send_service_reports_to_file_switch", ())
        return result

    def set_send_service_reports_to_file_switch(self, value: bool) -> None:
        """Sets whether this federate's service reports go to a file.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        self._session.call("set_send_service_reports_to_file_switch", (value,))

    def get_auto_provide_switch(self) -> bool:
        """Tells whether each discovery asks the owners for values.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: bool = self._session.call("get_auto_provide_switch", ())
        return result

    def get_delay_subscription_evaluation_switch(self) -> bool:
        """Tells whether subscriptions are judged again at delivery.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: bool = self._session.call("get_delay_subscription_evaluation_switch", ())
        return result

    def get_advisories_use_known_class_switch(self) -> bool:
        """Tells whether advisories are judged at the known class.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: bool = self._session.call("get_advisories_use_known_class_switch", ())
        return result

    def get_allow_relaxed_ddm_switch(self) -> bool:
        """Tells whether regions may match more widely than they overlap.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: bool = self._session.call("get_allow_relaxed_ddm_switch", ())
        return result

    def get_non_regulated_grant_switch(self) -> bool:
        """Tells whether a constrained federate advances while nobody regulates.

        Raises SaveInProgress, RestoreInProgress, FederateNotExecutionMember, NotConnected, RTIinternalError.
        """
        result: bool = self._session.call("get_non_regulated_grant_switch", ())
        return result
