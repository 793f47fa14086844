import hla.rti1516_2025.AttributeHandle;
import hla.rti1516_2025.AttributeHandleSet;
import hla.rti1516_2025.AttributeHandleValueMap;
import hla.rti1516_2025.CallbackModel;
import hla.rti1516_2025.FederateHandle;
import hla.rti1516_2025.FederateHandleSet;
import hla.rti1516_2025.MessageRetractionHandle;
import hla.rti1516_2025.NullFederateAmbassador;
import hla.rti1516_2025.ObjectClassHandle;
import hla.rti1516_2025.ObjectInstanceHandle;
import hla.rti1516_2025.OrderType;
import hla.rti1516_2025.RTIambassador;
import hla.rti1516_2025.RegionHandleSet;
import hla.rti1516_2025.ResignAction;
import hla.rti1516_2025.RtiFactoryFactory;
import hla.rti1516_2025.TransportationTypeHandle;
import hla.rti1516_2025.encoding.DecoderException;
import hla.rti1516_2025.encoding.EncoderFactory;
import hla.rti1516_2025.encoding.HLAfloat64BE;
import hla.rti1516_2025.exceptions.FederateInternalError;
import hla.rti1516_2025.exceptions.RTIexception;
import hla.rti1516_2025.time.HLAfloat64TimeFactory;
import hla.rti1516_2025.time.LogicalTime;
import java.util.HashSet;
import java.util.Set;

/**
 * A car that keeps 10 m behind another, on the standard HLA 4 API. Nothing in it is particular to wshla.
 *
 * <pre>java -cp wshla.jar Follow.java AHEAD</pre>
 */
public final class Follow extends NullFederateAmbassador {
    private final RTIambassador rti = RtiFactoryFactory.getRtiFactory().getRtiAmbassador();
    private final EncoderFactory encoders = RtiFactoryFactory.getRtiFactory().getEncoderFactory();
    private final HLAfloat64BE aheadPosition = encoders.createHLAfloat64BE(0);
    private final Set<String> arrived = new HashSet<>();
    private final String aheadName;
    private ObjectInstanceHandle ahead;
    private AttributeHandle attribute;

    private Follow(String aheadName) throws RTIexception {
        this.aheadName = aheadName;
    }

    public static void main(String[] arguments) throws RTIexception {
        if (arguments.length != 1) {
            System.err.println("usage: Follow AHEAD");
            System.exit(2);
        }
        new Follow(arguments[0]).run();
    }

    private void run() throws RTIexception {
        rti.connect(this, CallbackModel.HLA_EVOKED);
        rti.joinFederationExecution("java", "car", "platoon");
        HLAfloat64TimeFactory times = (HLAfloat64TimeFactory) rti.getTimeFactory();
        rti.enableTimeRegulation(times.makeInterval(1));
        waitFor("regulating");
        rti.enableTimeConstrained();
        waitFor("constrained");

        ObjectClassHandle cars = rti.getObjectClassHandle("Car");
        attribute = rti.getAttributeHandle(cars, "Position");
        AttributeHandleSet attributes = rti.getAttributeHandleSetFactory().create();
        attributes.add(attribute);
        rti.publishObjectClassAttributes(cars, attributes);
        rti.subscribeObjectClassAttributes(cars, attributes);
        rti.reserveObjectInstanceName("java");
        waitFor("reserved");
        ObjectInstanceHandle car = rti.registerObjectInstance(cars, "java");
        waitFor("announced");
        rti.synchronizationPointAchieved("ready");
        waitFor("synchronized");

        double position = 0;
        AttributeHandleValueMap values = rti.getAttributeHandleValueMapFactory().create(1);
        for (int time = 1; time <= 10; time++) {
            position = Math.max(position, aheadPosition.getValue() - 10);
            values.put(attribute, encoders.createHLAfloat64BE(position).toByteArray());
            rti.updateAttributeValues(car, values, new byte[0], times.makeTime(time));
            rti.timeAdvanceRequest(times.makeTime(time));
            waitFor("granted");
        }
        System.out.printf("java is at %.0f m%n", position);
        rti.resignFederationExecution(ResignAction.DELETE_OBJECTS);
        rti.disconnect();
    }

    private void waitFor(String event) throws RTIexception {
        while (!arrived.remove(event)) {
            rti.evokeCallback(1);
        }
    }

    @Override
    public void discoverObjectInstance(
        ObjectInstanceHandle object, ObjectClassHandle objectClass, String name, FederateHandle producer
    ) {
        if (name.equals(aheadName)) {
            ahead = object;
        }
    }

    @Override
    public void reflectAttributeValues(
        ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
        TransportationTypeHandle transportation, FederateHandle producer, RegionHandleSet regions,
        LogicalTime<?, ?> time, OrderType sent, OrderType received, MessageRetractionHandle retraction
    ) throws FederateInternalError {
        try {
            if (object.equals(ahead)) {
                aheadPosition.decode(values.get(attribute));
            }
        } catch (DecoderException cause) {
            throw new FederateInternalError("cannot decode the position", cause);
        }
    }

    @Override
    public void timeRegulationEnabled(LogicalTime<?, ?> time) {
        arrived.add("regulating");
    }

    @Override
    public void timeConstrainedEnabled(LogicalTime<?, ?> time) {
        arrived.add("constrained");
    }

    @Override
    public void objectInstanceNameReservationSucceeded(String name) {
        arrived.add("reserved");
    }

    @Override
    public void announceSynchronizationPoint(String label, byte[] tag) {
        arrived.add("announced");
    }

    @Override
    public void federationSynchronized(String label, FederateHandleSet failed) {
        arrived.add("synchronized");
    }

    @Override
    public void timeAdvanceGrant(LogicalTime<?, ?> time) {
        arrived.add("granted");
    }
}
