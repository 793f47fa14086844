package wshla;

import static org.junit.jupiter.api.Assertions.assertEquals;

import hla.rti1516e.*;
import java.util.List;
import org.junit.jupiter.api.Test;

@SuppressWarnings("rawtypes")
class OverloadsTest extends Federation {
    private static class Timed extends Member {
        @Override
        public void receiveInteraction(InteractionClassHandle kind, ParameterHandleValueMap values, byte[] tag,
                OrderType sent, TransportationTypeHandle transportation, LogicalTime time, OrderType received,
                SupplementalReceiveInfo info) {
            seen.add("timed " + time + " " + received);
        }
    }

    private static class Retractable extends Member {
        @Override
        public void receiveInteraction(InteractionClassHandle kind, ParameterHandleValueMap values, byte[] tag,
                OrderType sent, TransportationTypeHandle transportation, LogicalTime time, OrderType received,
                MessageRetractionHandle retraction, SupplementalReceiveInfo info) {
            seen.add("retractable " + time + " " + (retraction != null));
        }
    }

    /** The plain overload forwards to the timed one, and the retractable one calls its base. */
    private static class Forwarding extends Timed {
        @Override
        public void receiveInteraction(InteractionClassHandle kind, ParameterHandleValueMap values, byte[] tag,
                OrderType sent, TransportationTypeHandle transportation, SupplementalReceiveInfo info) {
            receiveInteraction(kind, values, tag, sent, transportation, null, sent, info);
        }

        @Override
        public void receiveInteraction(InteractionClassHandle kind, ParameterHandleValueMap values, byte[] tag,
                OrderType sent, TransportationTypeHandle transportation, LogicalTime time, OrderType received,
                MessageRetractionHandle retraction, SupplementalReceiveInfo info)
                throws hla.rti1516e.exceptions.FederateInternalError {
            seen.add("retractable");
            super.receiveInteraction(kind, values, tag, sent, transportation, time, received, retraction, info);
        }
    }

    /** What a member sees of a message without a timestamp, one in receive order at 2, and one in order at 3. */
    private List<String> seenBy(Member receiver) throws Exception {
        Member sender = join(new Member());
        join(receiver).constrain();
        receiver.rti.enableAsynchronousDelivery();
        sender.send("plain");
        sender.rti.sendInteraction(sender.note, sender.parameters(new byte[0]), null, sender.times().makeTime(2));
        sender.regulate();
        sender.rti.sendInteraction(sender.note, sender.parameters(new byte[0]), null, sender.times().makeTime(3));
        sender.rti.disableTimeRegulation();
        receiver.rti.timeAdvanceRequest(receiver.times().makeTime(4));
        List<String> seen = receiver.next(4);
        assertEquals("granted 4.0", seen.remove(3));
        return seen;
    }

    @Test
    void thePlainOverloadAloneGetsEveryMessage() throws Exception {
        assertEquals(List.of("plain", "", ""), seenBy(new Member.Reader()));
    }

    @Test
    void theTimedOverloadAloneGetsEveryMessage() throws Exception {
        assertEquals(List.of("timed 0.0 RECEIVE", "timed 2.0 RECEIVE", "timed 3.0 TIMESTAMP"), seenBy(new Timed()));
    }

    @Test
    void theRetractableOverloadAloneGetsEveryMessage() throws Exception {
        assertEquals(List.of("retractable 0.0 false", "retractable 2.0 false", "retractable 3.0 true"),
                seenBy(new Retractable()));
    }

    @Test
    void overridesThatForwardOrCallTheirBaseRunOnce() throws Exception {
        assertEquals(List.of("timed null RECEIVE", "timed 2.0 RECEIVE", "retractable"), seenBy(new Forwarding()));
    }

    @Test
    void aDiscoveryReachesTheOverloadWithAProducerThoughTheSwitchIsOff() throws Exception {
        Member receiver = join(new Member() {
            @Override
            public void discoverObjectInstance(ObjectInstanceHandle object, ObjectClassHandle kind, String name,
                    FederateHandle producer) {
                seen.add(name + " " + (producer != null));
            }
        });
        Member owner = join(new Member());
        String name = owner.rti.getObjectInstanceName(owner.rti.registerObjectInstance(owner.thing));
        assertEquals(List.of(name + " true"), receiver.next(1));
    }
}
