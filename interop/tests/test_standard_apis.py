"""What the standard C++ and Java APIs have beyond the scenarios, which must also run on the Web Services API."""

import shutil

import pytest

from harness.clients import EACH_API, WSHLA, of_edition
from harness.federate import Bounds, refused
from scenarios.depot import BOTH, CRATE, FOM, HELLO, LABEL, SHOUT, create_and_join, declare_shouts, share_crate
from scenarios.manager import find_bob

each_api = pytest.mark.parametrize("client", EACH_API)
hla_4 = pytest.mark.parametrize("client", [*of_edition(2025, WSHLA), "pitch-2025-websocket"])
# Pairs that differ in language and in edition.
MIXED = list(zip(EACH_API, reversed(EACH_API), strict=True))
DIRECTED = """<objectModel xmlns="http://standards.ieee.org/IEEE1516-2025"><objects>
  <objectClass><name>HLAobjectRoot</name>
    <objectClass><name>Crate</name><directedInteraction><name>Shout</name></directedInteraction></objectClass>
  </objectClass>
</objects></objectModel>"""


@pytest.mark.parametrize(
    "clients",
    [
        *MIXED,
        ("pitch-2010-tcp", "pitch-2025-tcp"),
        ("pitch-2025-tcp", "pitch-2010-tcp"),
    ],
    ids="+".join,
)
def test_integer_times_pass_exactly_between_editions(connect, clients):
    ann, bob = map(connect, clients)
    create_and_join(ann, bob, time="HLAinteger64Time")
    declare_shouts(ann, bob)
    ann.enableTimeRegulation(1)
    ann.expect("timeRegulationEnabled", 0)
    assert ann.queryLookahead() == 1
    time = 2**62 + 1
    ann.sendInteraction(SHOUT, HELLO, b"", time)
    bob.expect("receiveInteraction", SHOUT, HELLO, time, "TimeStamp", "Receive")
    ann.timeAdvanceRequest(time)
    ann.expect("timeAdvanceGrant", time)
    assert (ann.queryLogicalTime(), bob.queryGALT()) == (time, time + 1)


@pytest.mark.parametrize("clients", MIXED, ids="+".join)
def test_any_text_and_empty_values_pass_between_languages(connect, clients):
    ann, bob = map(connect, clients)
    create_and_join(ann, bob)
    # Java needs two chars for the emoji.
    label = "café \N{PACKAGE} \N{CJK UNIFIED IDEOGRAPH-7BB1}"
    ann.registerFederationSynchronizationPoint(label, b"")
    ann.expect("synchronizationPointRegistrationSucceeded", label)
    bob.expect("announceSynchronizationPoint", label, b"")
    crate = share_crate(ann, bob)
    ann.updateAttributeValues(crate, {"Label": b"", "Weight": b"\0"}, b"")
    bob.expect("reflectAttributeValues", {"Label": b"", "Weight": b"\0"}, b"")


@each_api
def test_a_handle_that_is_decoded_from_the_mom_equals_the_one_from_a_call(connect, client):
    ann, bob = connect(client), connect(client)
    create_and_join(ann, bob)
    encoded = find_bob(ann)[1]["HLAfederate"]
    assert ann.ask("decodeFederateHandle", encoded, "bob") == (True, True)
    assert ann.ask("decodeFederateHandle", encoded, "ann")[0] is False


@each_api
def test_a_module_may_have_any_file_name(connect, tmp_path, client):
    ann, module = connect(client), tmp_path / "dépôt #1, 100%.xml"
    shutil.copy(FOM, module)
    ann.createFederationExecution("depot", [module], None, "HLAfloat64Time")
    ann.joinFederationExecution("packer", "depot", [module])
    assert ann.getObjectClassHandle(CRATE) == CRATE


@each_api
def test_a_federation_is_created_with_the_standard_mim(connect, test_data, tmp_path, client):
    ann = connect(client)
    with refused("CouldNotOpenMIM"):
        ann.createFederationExecutionWithMIM("depot", [FOM], tmp_path / "absent.xml", "HLAfloat64Time")
    [mim] = (test_data / "standard" / str(ann.edition)).glob("*MIM*.xml")
    ann.createFederationExecutionWithMIM("depot", [FOM], mim, "HLAfloat64Time")
    ann.joinFederationExecution("ann", "packer", "depot", [])
    assert ann.getObjectClassHandle("HLAmanager.HLAfederation") == "HLAobjectRoot.HLAmanager.HLAfederation"


@each_api
def test_regions_go_with_a_named_object_and_with_a_timestamp(connect, client):
    ann, bob = connect(client), connect(client)
    create_and_join(ann, bob)
    region = ann.createRegion({"Aisle"})
    ann.setRangeBounds(region, "Aisle", Bounds(3, 7))
    ann.commitRegionModifications({region})
    declare_shouts(ann, bob)
    ann.publishObjectClassAttributes(CRATE, BOTH)
    bob.subscribeObjectClassAttributes(CRATE, BOTH)
    ann.reserveObjectInstanceName("tea")
    ann.expect("objectInstanceNameReservationSucceeded")
    assert ann.registerObjectInstanceWithRegions(CRATE, [(LABEL, {region})], "tea") == "tea"
    bob.expect("discoverObjectInstance", "tea")
    ann.updateAttributeValues("tea", {"Label": b"green"}, b"", 4.0)
    ann.sendInteractionWithRegions(SHOUT, HELLO, {region}, b"", 4.0)
    for callback in "reflectAttributeValues", "receiveInteraction":
        [[sent]] = [regions for regions in bob.expect(callback, 4.0) if isinstance(regions, set)]
        assert bob.getRangeBounds(sent, "Aisle") == (3, 7)


@hla_4
def test_hla_4_lists_members(connect, client):
    ann, bob = connect(client), connect(client)
    create_and_join(ann, bob)
    ann.listFederationExecutionMembers("depot")
    ann.expect("reportFederationExecutionMembers", "depot", {("ann", "packer"), ("bob", "loader")})
    ann.listFederationExecutionMembers("yard")
    ann.expect("reportFederationExecutionDoesNotExist", "yard")


@hla_4
def test_hla_4_directs_interactions(connect, tmp_path, client):
    ann, bob, module = connect(client), connect(client), tmp_path / "directed.xml"
    module.write_text(DIRECTED)
    create_and_join(ann, bob, module)
    crate = share_crate(ann, bob)
    ann.subscribeObjectClassDirectedInteractions(CRATE, {SHOUT})
    bob.publishObjectClassDirectedInteractions(CRATE, {SHOUT})
    bob.sendDirectedInteraction(SHOUT, crate, HELLO, b"open up")
    ann.expect("receiveDirectedInteraction", SHOUT, crate, HELLO, b"open up", "HLAreliable", "bob")
    bob.sendDirectedInteraction(SHOUT, crate, {}, b"soon", 2.0)
    ann.expect("receiveDirectedInteraction", SHOUT, crate, b"soon", 2.0)

    # Only a universal subscriber hears of an object that it does not own.
    ann.unconditionalAttributeOwnershipDivestiture(crate, BOTH | {"HLAprivilegeToDeleteObject"})
    for classes in [{SHOUT}], []:
        ann.subscribeObjectClassDirectedInteractions(CRATE, {SHOUT}, True)
        bob.publishObjectClassDirectedInteractions(CRATE, {SHOUT})
        bob.sendDirectedInteraction(SHOUT, crate, {}, b"heard")
        ann.expect("receiveDirectedInteraction", b"heard")
        ann.unsubscribeObjectClassDirectedInteractions(CRATE, *classes)
        bob.sendDirectedInteraction(SHOUT, crate, {}, b"unheard")
        bob.unpublishObjectClassDirectedInteractions(CRATE, *classes)
        with refused("InteractionClassNotPublished"):
            bob.sendDirectedInteraction(SHOUT, crate, {}, b"")
        ann.expect_nothing()


@hla_4
def test_hla_4_has_tags_in_every_transfer_of_ownership(connect, client):
    ann, bob = connect(client), connect(client)
    create_and_join(ann, bob)
    crate = share_crate(ann, bob)
    bob.publishObjectClassAttributes(CRATE, LABEL)
    bob.attributeOwnershipAcquisition(crate, LABEL, b"")
    ann.expect("requestAttributeOwnershipRelease")
    ann.attributeOwnershipReleaseDenied(crate, LABEL, b"no")
    bob.expect("attributeOwnershipUnavailable", b"no")
    bob.attributeOwnershipAcquisition(crate, LABEL, b"")
    ann.expect("requestAttributeOwnershipRelease")
    ann.attributeOwnershipDivestitureIfWanted(crate, LABEL, b"yes")
    bob.expect("attributeOwnershipAcquisitionNotification", b"yes")
    bob.unconditionalAttributeOwnershipDivestiture(crate, LABEL, b"free")
    ann.expect("requestAttributeOwnershipAssumption", b"free")


@hla_4
def test_hla_4_changes_the_defaults_of_attributes(connect, client):
    ann, bob = connect(client), connect(client)
    create_and_join(ann, bob)
    ann.enableTimeRegulation(1.0)
    ann.expect("timeRegulationEnabled")
    ann.changeDefaultAttributeTransportationType(CRATE, LABEL, "HLAbestEffort")
    ann.changeDefaultAttributeOrderType(CRATE, LABEL, "Receive")
    crate = share_crate(ann, bob)
    assert ann.updateAttributeValues(crate, {"Label": b"tea"}, b"", 5.0) is None
    bob.expect("reflectAttributeValues", crate, "HLAbestEffort", "Receive", "Receive")


@hla_4
def test_hla_4_reads_and_sets_switches(connect, client):
    ann, bob = connect(client), connect(client)
    create_and_join(ann, bob)
    advisories = "ObjectClassRelevance", "AttributeRelevance", "AttributeScope", "InteractionRelevance"
    settable = [f"{name}Advisory" for name in advisories]
    settable += "ServiceReporting", "ExceptionReporting", "SendServiceReportsToFile", "ConveyRegionDesignatorSets"
    fixed = (
        "AutoProvide",
        "DelaySubscriptionEvaluation",
        "AdvisoriesUseKnownClass",
        "AllowRelaxedDDM",
        "NonRegulatedGrant",
    )

    def switched_on():
        return {name for name in (*settable, *fixed) if ann.call(f"get{name}Switch")}

    assert switched_on() == {"ConveyRegionDesignatorSets", "NonRegulatedGrant"}
    ann.setConveyRegionDesignatorSetsSwitch(False)
    for name in settable:
        ann.call(f"set{name}Switch", True)
        assert switched_on() == {name, "NonRegulatedGrant"}
        ann.call(f"set{name}Switch", False)


@hla_4
def test_hla_4_normalizes_more_handles(connect, client):
    ann, bob = connect(client), connect(client)
    create_and_join(ann, bob)
    crates = share_crate(ann, bob), share_crate(ann, bob)
    for kind, (one, other) in {
        "ObjectClass": (CRATE, "HLAobjectRoot"),
        "InteractionClass": (SHOUT, "HLAinteractionRoot"),
        "ObjectInstance": crates,
    }.items():
        service = f"normalize{kind}Handle"
        assert ann.call(service, one) == bob.call(service, one) != bob.call(service, other)
