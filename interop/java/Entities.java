import hla.rti1516e.AttributeHandleSet;
import hla.rti1516e.CallbackModel;
import hla.rti1516e.InteractionClassHandle;
import hla.rti1516e.LogicalTime;
import hla.rti1516e.NullFederateAmbassador;
import hla.rti1516e.ObjectClassHandle;
import hla.rti1516e.RTIambassador;
import hla.rti1516e.ResignAction;
import hla.rti1516e.RtiFactoryFactory;
import hla.rti1516e.exceptions.FederationExecutionAlreadyExists;
import hla.rti1516e.exceptions.RTIexception;
import hla.rti1516e.time.HLAfloat64TimeFactory;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** The Java federate of interop/load/distance.py, which describes its input and output. */
@SuppressWarnings("rawtypes")
public final class Entities extends NullFederateAmbassador {
    private final long start = System.nanoTime();
    private final RTIambassador rti = RtiFactoryFactory.getRtiFactory().getRtiAmbassador();
    private int answers;

    private Entities() throws RTIexception {
    }

    public static void main(String[] arguments) throws Exception {
        new Entities().run(arguments);
    }

    private void run(String[] arguments) throws Exception {
        rti.connect(this, CallbackModel.HLA_EVOKED, arguments[0]);
        try {
            URL module = Path.of(arguments[1]).toUri().toURL();
            rti.createFederationExecution("rpr", new URL[] {module}, "HLAfloat64Time");
        } catch (FederationExecutionAlreadyExists e) {
            // Another federate was first.
        }
        rti.joinFederationExecution("far", "rpr");
        HLAfloat64TimeFactory times = (HLAfloat64TimeFactory) rti.getTimeFactory();
        rti.enableTimeRegulation(times.makeInterval(0.5));
        await(1);
        rti.enableTimeConstrained();
        await(2);
        report();

        BufferedReader classes = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = classes.readLine(); line != null; line = classes.readLine()) {
            subscribe(line.split(" "));
        }
        ObjectClassHandle entity = rti.getObjectClassHandle(arguments[2]);
        AttributeHandleSet published = rti.getAttributeHandleSetFactory().create();
        published.add(rti.getAttributeHandle(entity, "Spatial"));
        rti.publishObjectClassAttributes(entity, published);
        for (int left = Integer.parseInt(arguments[3]); left > 0; left--) {
            rti.registerObjectInstance(entity);
        }
        // Its answer follows those of all earlier calls.
        rti.queryGALT();
        report();

        for (int step = 1; step <= Integer.parseInt(arguments[4]); step++) {
            rti.timeAdvanceRequest(times.makeTime(step));
            await(2 + step);
        }
        report();
        rti.resignFederationExecution(ResignAction.DELETE_OBJECTS);
    }

    /** Subscribes to a class, and looks up its attributes or parameters. */
    private void subscribe(String[] words) throws RTIexception {
        if (words[0].equals("object")) {
            ObjectClassHandle handle = rti.getObjectClassHandle(words[1]);
            AttributeHandleSet attributes = rti.getAttributeHandleSetFactory().create();
            for (int i = 2; i < words.length; i++) {
                attributes.add(rti.getAttributeHandle(handle, words[i]));
            }
            rti.subscribeObjectClassAttributes(handle, attributes);
        } else {
            InteractionClassHandle handle = rti.getInteractionClassHandle(words[1]);
            for (int i = 2; i < words.length; i++) {
                rti.getParameterHandle(handle, words[i]);
            }
            rti.subscribeInteractionClass(handle);
        }
    }

    private void await(int count) throws RTIexception {
        while (answers < count) {
            rti.evokeCallback(1);
        }
    }

    private void report() {
        System.out.println((System.nanoTime() - start) / 1e9);
    }

    @Override
    public void timeRegulationEnabled(LogicalTime time) {
        answers++;
    }

    @Override
    public void timeConstrainedEnabled(LogicalTime time) {
        answers++;
    }

    @Override
    public void timeAdvanceGrant(LogicalTime time) {
        answers++;
    }
}
