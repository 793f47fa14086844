"""What the scenarios leave out, since not every client has it."""

import pytest

from scenarios.depot import CRATE, HELLO, SHOUT, create_and_join, declare_shouts, share_crate

DIRECTED = """<objectModel xmlns="http://standards.ieee.org/IEEE1516-2025"><objects>
  <objectClass><name>HLAobjectRoot</name>
    <objectClass><name>Crate</name><directedInteraction><name>Shout</name></directedInteraction></objectClass>
  </objectClass>
</objects></objectModel>"""


@pytest.mark.parametrize("editions", [(2010, 2025), (2025, 2010)], ids=str)
def test_integer_times_pass_exactly_between_editions(connect, editions):
    ann, bob = (connect(f"java-{edition}-tcp") for edition in editions)
    create_and_join(ann, bob, time="HLAinteger64Time")
    declare_shouts(ann, bob)
    ann.enableTimeRegulation(1)
    ann.expect("timeRegulationEnabled", 0)
    time = 2**62 + 1
    ann.sendInteraction(SHOUT, HELLO, b"", time)
    bob.expect("receiveInteraction", SHOUT, HELLO, time, "TimeStamp", "Receive")
    ann.timeAdvanceRequest(time)
    ann.expect("timeAdvanceGrant", time)
    assert bob.queryGALT() == time + 1


def test_hla_4_lists_members_and_directs_interactions(connect, tmp_path):
    ann, bob, module = connect("java-2025-websocket"), connect("java-2025-tcp"), tmp_path / "directed.xml"
    module.write_text(DIRECTED)
    create_and_join(ann, bob, module)
    ann.listFederationExecutionMembers("depot")
    ann.expect("reportFederationExecutionMembers", "depot", {("ann", "packer"), ("bob", "loader")})
    ann.listFederationExecutionMembers("yard")
    ann.expect("reportFederationExecutionDoesNotExist", "yard")

    crate = share_crate(ann, bob)
    ann.subscribeObjectClassDirectedInteractions(CRATE, {SHOUT})
    bob.publishObjectClassDirectedInteractions(CRATE, {SHOUT})
    bob.sendDirectedInteraction(SHOUT, crate, {}, b"open up")
    ann.expect("receiveDirectedInteraction", SHOUT, crate, b"open up", "HLAreliable", "bob")
