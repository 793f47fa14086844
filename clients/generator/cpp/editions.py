"""The two editions of the C++ API, and their enumerations, handles and exceptions."""

import re
from dataclasses import dataclass

from generator.catalogue import ENUMERATIONS, EXCEPTIONS, HANDLES

#: Exceptions that the headers declare and that no service throws.
_UNTHROWN = {
    2010: """AttributeAcquisitionWasNotCanceled AttributeNotRecognized AttributeNotSubscribed BadInitializationParameter
        CouldNotDiscover CouldNotInitiateRestore InteractionClassNotRecognized
        InteractionClassNotSubscribed InteractionParameterNotRecognized InternalError
        JoinedFederateIsNotInTimeAdvancingState NoFederateWillingToAcquireAttribute
        NoRequestToEnableTimeConstrainedWasPending NoRequestToEnableTimeRegulationWasPending ObjectClassNotKnown
        SpecifiedSaveLabelDoesNotExist UnableToPerformSave UnknownName""",
    2025: "InternalError",
}
#: Exceptions of the catalogue that an edition's headers lack, and that the C library never gives in that edition.
_UNDECLARED = {
    2010: {"InvalidObjectInstanceHandle", "ReportServiceInvocationsAreSubscribed"},
    2025: {"InvalidLocalSettingsDesignator"},
}


def _constant(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])|(?<=RTI)", "_", name).upper()


@dataclass(frozen=True)
class Edition:
    year: int
    namespace: str
    #: The folder below `include`.
    folder: str

    @property
    def handles(self) -> list[str]:
        return [name for name in HANDLES if self.year == 2025 or name != "TransportationTypeHandle"]

    @property
    def enumerations(self) -> dict[str, list[str]]:
        """Each enumeration's constants. Those that count from 0 have the catalogue's numbers."""
        listed = {name: [_constant(value) for value in values] for name, values in ENUMERATIONS.items()}
        settings = listed.pop("SettingsResult")
        listed["CallbackModel"] = ["HLA_IMMEDIATE", "HLA_EVOKED"]
        listed["OrderType"] = ["RECEIVE = 1", "TIMESTAMP"]
        if self.year == 2010:
            listed["TransportationType"] = ["RELIABLE = 1", "BEST_EFFORT"]
        else:
            listed["AdditionalSettingsResultCode"] = [f"SETTINGS_{value}" for value in settings]
        return listed

    @property
    def exceptions(self) -> list[str]:
        thrown = {kind.names[self.year] for kind in EXCEPTIONS} - _UNDECLARED[self.year]
        return sorted({*thrown, *_UNTHROWN[self.year].split()})


EDITIONS = Edition(2010, "rti1516e", "HLA1516E"), Edition(2025, "rti1516_2025", "HLA1516_2025")
