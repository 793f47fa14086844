package wshla;

import hla.rti1516e.*;
import hla.rti1516e.exceptions.FederationExecutionAlreadyExists;
import hla.rti1516e.exceptions.RTIexception;
import hla.rti1516e.time.HLAfloat64Time;
import hla.rti1516e.time.HLAfloat64TimeFactory;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A 2010 federate that publishes and subscribes to all of things.xml. Subclasses add callbacks to {@code seen}. */
@SuppressWarnings("rawtypes")
class Member extends NullFederateAmbassador {
    static final URL FOM = Member.class.getResource("/things.xml");

    final BlockingQueue<String> seen = new LinkedBlockingQueue<>();
    RTIambassador rti;
    ObjectClassHandle thing;
    AttributeHandle data;
    AttributeHandleSet attributes;
    InteractionClassHandle note;
    ParameterHandle text;
    private boolean isEvoked;

    /** Records the tag of each interaction without a timestamp. */
    static class Reader extends Member {
        @Override
        public void receiveInteraction(InteractionClassHandle kind, ParameterHandleValueMap values, byte[] tag,
                OrderType sent, TransportationTypeHandle transportation, SupplementalReceiveInfo info) {
            onNote(new String(tag, StandardCharsets.UTF_8), values, info);
        }

        void onNote(String tag, ParameterHandleValueMap values, SupplementalReceiveInfo info) {
            seen.add(tag);
        }
    }

    void connect(String settings, CallbackModel model) throws RTIexception {
        rti = rti == null ? RtiFactoryFactory.getRtiFactory().getRtiAmbassador() : rti;
        rti.connect(this, model, settings);
        isEvoked = model == CallbackModel.HLA_EVOKED;
    }

    void join(String federation) throws RTIexception {
        try {
            rti.createFederationExecution(federation, FOM);
        } catch (FederationExecutionAlreadyExists e) {
            // Another member was first.
        }
        rti.joinFederationExecution("member", federation);
        thing = rti.getObjectClassHandle("Thing");
        data = rti.getAttributeHandle(thing, "Data");
        attributes = rti.getAttributeHandleSetFactory().create();
        attributes.add(data);
        rti.publishObjectClassAttributes(thing, attributes);
        rti.subscribeObjectClassAttributes(thing, attributes);
        note = rti.getInteractionClassHandle("Note");
        text = rti.getParameterHandle(note, "Text");
        rti.publishInteractionClass(note);
        rti.subscribeInteractionClass(note);
    }

    HLAfloat64TimeFactory times() throws RTIexception {
        return (HLAfloat64TimeFactory) rti.getTimeFactory();
    }

    ParameterHandleValueMap parameters(byte[] value) throws RTIexception {
        ParameterHandleValueMap values = rti.getParameterHandleValueMapFactory().create(1);
        values.put(text, value);
        return values;
    }

    /** Sends an interaction with each tag, and returns once the RTI has them all. */
    void send(String... tags) throws RTIexception {
        for (String tag : tags) {
            rti.sendInteraction(note, parameters(new byte[1]), tag.getBytes(StandardCharsets.UTF_8));
        }
        roundTrip();
    }

    /** Afterwards the RTI has this federate's calls, and this federate has the callbacks that were sent to it. */
    void roundTrip() throws RTIexception {
        rti.listFederationExecutions();
    }

    /** Waits for that many entries of {@code seen}, and removes them. */
    List<String> next(int count) throws RTIexception, InterruptedException {
        List<String> taken = new ArrayList<>();
        while (taken.size() < count) {
            while (isEvoked && seen.isEmpty() && !Thread.currentThread().isInterrupted()) {
                rti.evokeCallback(1);
            }
            taken.add(seen.take());
        }
        return taken;
    }

    void regulate() throws RTIexception, InterruptedException {
        rti.enableTimeRegulation(times().makeInterval(1));
        next(1);
    }

    void constrain() throws RTIexception, InterruptedException {
        rti.enableTimeConstrained();
        next(1);
    }

    @Override
    public void timeRegulationEnabled(LogicalTime time) {
        seen.add("regulating");
    }

    @Override
    public void timeConstrainedEnabled(LogicalTime time) {
        seen.add("constrained");
    }

    @Override
    public void timeAdvanceGrant(LogicalTime time) {
        seen.add("granted " + ((HLAfloat64Time) time).getValue());
    }
}
