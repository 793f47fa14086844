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
import java.util.HashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Checks and counts what the federate receives. With immediate callbacks, its monitor guards the counts. */
@SuppressWarnings("rawtypes")
final class Callbacks extends NullFederateAmbassador {
    final Set<String> announced = new HashSet<>();
    final Set<String> synchronizedAt = new HashSet<>();
    /** How many interactions have come from each federate. */
    final int[] pings;
    int discovered;
    long reflected;
    int grants;
    int timeRoles;

    volatile AttributeHandle attribute;
    volatile ParameterHandle parameter;

    private final Payloads payloads;
    /** How many updates have come from each federate. */
    private final int[] updates;
    private final int updatesPerStep;
    private final boolean isImmediate;
    /** What the main thread waits for. It is woken only once this holds. */
    private BooleanSupplier awaited;

    Callbacks(Payloads payloads, int federates, int updatesPerStep, boolean isImmediate) {
        this.payloads = payloads;
        this.updatesPerStep = updatesPerStep;
        this.isImmediate = isImmediate;
        pings = new int[federates];
        updates = new int[federates];
    }

    synchronized void await(BooleanSupplier isDone) throws InterruptedException {
        awaited = isDone;
        while (!isDone.getAsBoolean()) {
            wait();
        }
        awaited = null;
    }

    /** For federate 0. */
    int leastPingsOfOthers() {
        int least = Integer.MAX_VALUE;
        for (int i = 1; i < pings.length; i++) {
            least = Math.min(least, pings[i]);
        }
        return least;
    }

    private void apply(Runnable change) {
        if (!isImmediate) {
            change.run();
            return;
        }
        synchronized (this) {
            change.run();
            if (awaited != null && awaited.getAsBoolean()) {
                notify();
            }
        }
    }

    private void reflect(AttributeHandleValueMap values, boolean isTimed) {
        Payloads.require(values.size() == 1, "an update has the wrong number of attributes");
        byte[] value = values.get(attribute);
        apply(() -> {
            int sequence = payloads.accept(value, updates);
            Payloads.require(!isTimed || sequence / updatesPerStep == grants, "an update came in the wrong step");
            reflected++;
        });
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
        Payloads.require(values.size() == 1, "an interaction has the wrong number of parameters");
        byte[] value = values.get(parameter);
        apply(() -> payloads.accept(value, pings));
    }

    @Override
    public void timeAdvanceGrant(LogicalTime time) {
        apply(() -> Payloads.require(
                reflected == (long) ++grants * (updates.length - 1) * updatesPerStep, "a grant came before an update"));
    }

    @Override
    public void discoverObjectInstance(ObjectInstanceHandle object, ObjectClassHandle type, String name) {
        apply(() -> discovered++);
    }

    @Override
    public void discoverObjectInstance(ObjectInstanceHandle object, ObjectClassHandle type, String name,
            FederateHandle producer) {
        discoverObjectInstance(object, type, name);
    }

    @Override
    public void timeConstrainedEnabled(LogicalTime time) {
        apply(() -> timeRoles++);
    }

    @Override
    public void timeRegulationEnabled(LogicalTime time) {
        apply(() -> timeRoles++);
    }

    @Override
    public void announceSynchronizationPoint(String label, byte[] tag) {
        apply(() -> announced.add(label));
    }

    @Override
    public void federationSynchronized(String label, FederateHandleSet failed) {
        apply(() -> synchronizedAt.add(label));
    }
}
