import hla.rti1516e.AttributeHandle;
import hla.rti1516e.AttributeHandleValueMap;
import hla.rti1516e.FederateHandle;
import hla.rti1516e.FederateHandleSet;
import hla.rti1516e.InteractionClassHandle;
import hla.rti1516e.LogicalTime;
import hla.rti1516e.MessageRetractionHandle;
import hla.rti1516e.NullFederateAmbassador;
import hla.rti1516e.ObjectClassHandle;
import hla.rti1516e.ObjectInstanceHandle;
import hla.rti1516e.OrderType;
import hla.rti1516e.ParameterHandle;
import hla.rti1516e.ParameterHandleValueMap;
import hla.rti1516e.TransportationTypeHandle;

/** Checks and counts what the federate receives. */
@SuppressWarnings("rawtypes")
final class Callbacks extends NullFederateAmbassador {
    final Counter announced = new Counter();
    final Counter synchronizations = new Counter();
    final Counter discovered = new Counter();
    final Counter reflected = new Counter();
    final Counter grants = new Counter();
    final Counter timeRoles = new Counter();
    /** The interactions from each federate. */
    final Counter[] pings;

    volatile AttributeHandle attribute;
    volatile ParameterHandle parameter;

    private final Payloads payloads;
    /** The updates from each federate. */
    private final Counter[] updates;
    private final int updatesPerStep;
    private final boolean isImmediate;
    /** With immediate callbacks, the counter that the main thread waits for, and the value that wakes it. */
    private Counter awaited;
    private long awaitedValue;

    Callbacks(Payloads payloads, int federates, int updatesPerStep, boolean isImmediate) {
        this.payloads = payloads;
        this.updatesPerStep = updatesPerStep;
        this.isImmediate = isImmediate;
        pings = Counter.array(federates);
        updates = Counter.array(federates);
    }

    synchronized void await(Counter counter, long least) throws InterruptedException {
        awaited = counter;
        awaitedValue = least;
        while (counter.value < least) {
            wait();
        }
        awaited = null;
    }

    private void count(Counter counter) {
        if (!isImmediate) {
            counter.value++;
            return;
        }
        synchronized (this) {
            if (++counter.value >= awaitedValue && counter == awaited) {
                notify();
            }
        }
    }

    private void reflect(AttributeHandleValueMap values, boolean isTimed) {
        Counter earlier = payloads.check(values.size() == 1 ? values.get(attribute) : null, updates);
        if (isTimed && earlier.value / updatesPerStep != grants.value) {
            Payloads.fail("an update came in the wrong step");
        }
        earlier.value++;
        count(reflected);
    }

    @Override
    public void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
            OrderType sent, TransportationTypeHandle transport, SupplementalReflectInfo info) {
        reflect(values, false);
    }

    @Override
    public void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
            OrderType sent, TransportationTypeHandle transport, LogicalTime time, OrderType order,
            SupplementalReflectInfo info) {
        reflect(values, true);
    }

    @Override
    public void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
            OrderType sent, TransportationTypeHandle transport, LogicalTime time, OrderType order,
            MessageRetractionHandle retraction, SupplementalReflectInfo info) {
        reflect(values, true);
    }

    @Override
    public void receiveInteraction(InteractionClassHandle type, ParameterHandleValueMap values, byte[] tag,
            OrderType sent, TransportationTypeHandle transport, SupplementalReceiveInfo info) {
        count(payloads.check(values.size() == 1 ? values.get(parameter) : null, pings));
    }

    @Override
    public void timeAdvanceGrant(LogicalTime time) {
        if (reflected.value != (grants.value + 1) * (updates.length - 1) * updatesPerStep) {
            Payloads.fail("a grant came before an update");
        }
        count(grants);
    }

    @Override
    public void discoverObjectInstance(ObjectInstanceHandle object, ObjectClassHandle type, String name) {
        count(discovered);
    }

    @Override
    public void discoverObjectInstance(ObjectInstanceHandle object, ObjectClassHandle type, String name,
            FederateHandle producer) {
        discoverObjectInstance(object, type, name);
    }

    @Override
    public void timeConstrainedEnabled(LogicalTime time) {
        count(timeRoles);
    }

    @Override
    public void timeRegulationEnabled(LogicalTime time) {
        count(timeRoles);
    }

    @Override
    public void announceSynchronizationPoint(String label, byte[] tag) {
        count(announced);
    }

    @Override
    public void federationSynchronized(String label, FederateHandleSet failed) {
        count(synchronizations);
    }
}
