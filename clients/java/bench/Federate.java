import hla.rti1516e.AttributeHandle;
import hla.rti1516e.AttributeHandleSet;
import hla.rti1516e.AttributeHandleValueMap;
import hla.rti1516e.CallbackModel;
import hla.rti1516e.InteractionClassHandle;
import hla.rti1516e.ObjectClassHandle;
import hla.rti1516e.ObjectInstanceHandle;
import hla.rti1516e.ParameterHandle;
import hla.rti1516e.ParameterHandleValueMap;
import hla.rti1516e.RTIambassador;
import hla.rti1516e.RtiFactoryFactory;
import hla.rti1516e.exceptions.RTIexception;
import hla.rti1516e.time.HLAfloat64Time;
import hla.rti1516e.time.HLAfloat64TimeFactory;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;

/**
 * One federate of a benchmark. It uses only {@code hla.rti1516e}, so it runs on any RTI's jar.
 *
 * <pre>java Federate WORKLOAD INDEX FEDERATES BYTES COUNT WINDOW FOM SETTINGS evoked|polled|immediate</pre>
 *
 * <p>WINDOW is the number of updates between a subscriber's reports in {@code stream}, each federate's number of
 * objects in {@code crowd}, and the pause in microseconds in {@code paced}. The FOM has the interaction Ping with the
 * parameter Data, and the class Thing with the attributes Plain (receive order) and Timed (timestamp order).
 *
 * <p>With {@code -Dwarmups=N}, {@code stream}, {@code lockstep} and {@code crowd} do their work N times before the run
 * that is timed, so that the JIT has compiled it.
 *
 * <p>Standard input is a socket to the program that starts the federates. Each writes {@code joined} to it, reads a
 * line, does its work, and writes its times as JSON. They are seconds of the host's monotonic clock.
 */
public final class Federate {
    /** Not empty, because some RTIs refuse that. */
    private static final byte[] TAG = new byte[1];
    private static final int RUNS = Integer.getInteger("warmups", 0) + 1;

    private final int index;
    private final int federates;
    private final int count;
    private final int window;
    private final boolean isImmediate;
    private final double evokeSeconds;
    private final Payloads payloads;
    private final Callbacks received;

    private RTIambassador rti;
    private InteractionClassHandle ping;
    private ParameterHandleValueMap parameters;
    private ObjectClassHandle thing;
    private AttributeHandleValueMap attributes;

    /** How many synchronization points the federate has reached. */
    private int points;
    private long startNanos;
    private long endNanos;
    private long medianNanos;
    private long p99Nanos;

    private Federate(String[] arguments) {
        index = Integer.parseInt(arguments[1]);
        federates = Integer.parseInt(arguments[2]);
        payloads = new Payloads(index, Integer.parseInt(arguments[3]));
        count = Integer.parseInt(arguments[4]);
        window = Integer.parseInt(arguments[5]);
        isImmediate = arguments[8].equals("immediate");
        evokeSeconds = arguments[8].equals("polled") ? 0 : 1;
        received = new Callbacks(payloads, federates, arguments[0].equals("crowd") ? window : 1, isImmediate);
    }

    public static void main(String[] arguments) throws Exception {
        // An RTI's own threads would keep a failed federate alive.
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            error.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        if (arguments.length != 9) {
            Payloads.fail("nine arguments are needed; see the top of Federate.java");
        }
        Federate federate = new Federate(arguments);
        federate.join(Path.of(arguments[6]).toUri().toURL(), arguments[7]);
        report("joined");
        if (System.in.read() != '\n') {
            Payloads.fail("standard input ended before the start");
        }
        federate.run(arguments[0]);
        report(String.format(Locale.ROOT, "{\"start\":%.9f,\"end\":%.9f,\"p50\":%.9f,\"p99\":%.9f}",
                federate.startNanos / 1e9, federate.endNanos / 1e9, federate.medianNanos / 1e9,
                federate.p99Nanos / 1e9));
        // Stay joined while the server's memory is measured.
        System.in.read();
        Runtime.getRuntime().halt(0);
    }

    private static void report(String line) throws IOException {
        new FileOutputStream(FileDescriptor.in).write((line + "\n").getBytes(StandardCharsets.US_ASCII));
    }

    private void join(URL fom, String settings) throws RTIexception {
        startNanos = System.nanoTime();
        rti = RtiFactoryFactory.getRtiFactory().getRtiAmbassador();
        rti.connect(received, isImmediate ? CallbackModel.HLA_IMMEDIATE : CallbackModel.HLA_EVOKED, settings);
        if (index == 0) {
            rti.createFederationExecution("bench", new URL[] {fom}, HLAfloat64TimeFactory.NAME);
        }
        rti.joinFederationExecution("f".concat(Integer.toString(index)), "bench", "bench");
        endNanos = System.nanoTime();
    }

    private void run(String workload) throws RTIexception, InterruptedException {
        switch (workload) {
            case "pingpong":
                pingPong(0);
                break;
            case "paced":
                pingPong(window * 1000L);
                break;
            case "stream":
                stream();
                break;
            case "lockstep":
                lockstep(1);
                break;
            case "crowd":
                lockstep(window);
                break;
            case "objects":
                objects();
                break;
            case "join":
                break;
            default:
                Payloads.fail("there is no workload " + workload);
        }
        synchronize("done");
    }

    /** Federate 0 pauses, sends an interaction and times federate 1's answer. The first tenth is not counted. */
    private void pingPong(long pauseNanos) throws RTIexception, InterruptedException {
        declarePing(true, true);
        synchronize("start");
        long[] trips = new long[count];
        for (int i = 0; i < count; i++) {
            if (index == 0 && pauseNanos > 0) {
                LockSupport.parkNanos(pauseNanos);
            }
            trips[i] = roundTrip(i);
        }
        long[] warm = Arrays.stream(trips).skip(count / 10).sorted().toArray();
        medianNanos = warm[warm.length / 2];
        p99Nanos = warm[warm.length * 99 / 100];
    }

    private long roundTrip(int sequence) throws RTIexception, InterruptedException {
        long sent = System.nanoTime();
        if (index == 0) {
            sendPing(sequence);
        }
        await(received.pings[1 - index], sequence + 1, false);
        if (index == 1) {
            sendPing(sequence);
        }
        return System.nanoTime() - sent;
    }

    /**
     * Federate 0 updates one object, and the others reflect it. They report after each window of updates, and the
     * sender stays less than two windows ahead, so that filling an unbounded queue does not count as delivery.
     */
    private void stream() throws RTIexception, InterruptedException {
        boolean isSender = index == 0;
        declareThing("Plain", isSender, !isSender);
        declarePing(!isSender, isSender);
        synchronize("declared");
        ObjectInstanceHandle object = isSender ? rti.registerObjectInstance(thing) : null;
        await(received.discovered, isSender ? 0 : 1, false);
        int windows = (count + window - 1) / window;
        for (int run = 0; run < RUNS; run++) {
            start();
            int earlierReports = run * (windows - 1);
            for (int i = 0; i < windows; i++) {
                int first = run * count + i * window;
                int end = Math.min((run + 1) * count, first + window);
                if (isSender) {
                    send(object, first, end, earlierReports + i - 1);
                } else {
                    await(received.reflected, end, true);
                    if (i < windows - 1) {
                        sendPing(earlierReports + i);
                    }
                }
            }
        }
        endNanos = System.nanoTime();
    }

    /** Sends a window of updates, once each subscriber has made that many reports. */
    private void send(ObjectInstanceHandle object, int first, int end, int reports)
            throws RTIexception, InterruptedException {
        for (int other = 1; other < federates; other++) {
            await(received.pings[other], reports, false);
        }
        for (int sequence = first; sequence < end; sequence++) {
            payloads.fill(sequence);
            rti.updateAttributeValues(object, attributes, TAG);
        }
    }

    /** In each step, every federate updates its objects for the next whole time, and advances to that time. */
    private void lockstep(int objectsEach) throws RTIexception, InterruptedException {
        HLAfloat64TimeFactory times = (HLAfloat64TimeFactory) rti.getTimeFactory();
        declareThing("Timed", true, true);
        synchronize("declared");
        ObjectInstanceHandle[] objects = new ObjectInstanceHandle[objectsEach];
        for (int i = 0; i < objectsEach; i++) {
            objects[i] = rti.registerObjectInstance(thing);
        }
        await(received.discovered, (federates - 1) * objectsEach, false);
        rti.enableTimeConstrained();
        await(received.timeRoles, 1, false);
        rti.enableTimeRegulation(times.makeInterval(0.5));
        await(received.timeRoles, 2, false);
        for (int step = 0; step < RUNS * count; step++) {
            if (step % count == 0) {
                start();
            }
            step(step, times.makeTime(step + 1), objects);
        }
        endNanos = System.nanoTime();
    }

    private void step(int step, HLAfloat64Time next, ObjectInstanceHandle[] objects)
            throws RTIexception, InterruptedException {
        for (int i = 0; i < objects.length; i++) {
            payloads.fill(step * objects.length + i);
            rti.updateAttributeValues(objects[i], attributes, TAG, next);
        }
        rti.timeAdvanceRequest(next);
        await(received.grants, step + 1, objects.length > 1);
    }

    /** Federate 0 registers objects one at a time, and federate 1 discovers them. */
    private void objects() throws RTIexception, InterruptedException {
        declareThing("Plain", index == 0, index != 0);
        start();
        for (int i = 0; index == 0 && i < count; i++) {
            rti.registerObjectInstance(thing);
        }
        await(received.discovered, index == 0 ? 0 : count, true);
        endNanos = System.nanoTime();
    }

    private void declarePing(boolean publish, boolean subscribe) throws RTIexception {
        ping = rti.getInteractionClassHandle("Ping");
        ParameterHandle data = rti.getParameterHandle(ping, "Data");
        parameters = rti.getParameterHandleValueMapFactory().create(1);
        parameters.put(data, payloads.outgoing);
        received.parameter = data;
        if (publish) {
            rti.publishInteractionClass(ping);
        }
        if (subscribe) {
            rti.subscribeInteractionClass(ping);
        }
    }

    private void declareThing(String name, boolean publish, boolean subscribe) throws RTIexception {
        thing = rti.getObjectClassHandle("Thing");
        AttributeHandle attribute = rti.getAttributeHandle(thing, name);
        attributes = rti.getAttributeHandleValueMapFactory().create(1);
        attributes.put(attribute, payloads.outgoing);
        received.attribute = attribute;
        AttributeHandleSet declared = rti.getAttributeHandleSetFactory().create();
        declared.add(attribute);
        if (publish) {
            rti.publishObjectClassAttributes(thing, declared);
        }
        if (subscribe) {
            rti.subscribeObjectClassAttributes(thing, declared);
        }
    }

    private void sendPing(int sequence) throws RTIexception {
        payloads.fill(sequence);
        rti.sendInteraction(ping, parameters, TAG);
    }

    private void start() throws RTIexception, InterruptedException {
        synchronize("start");
        startNanos = System.nanoTime();
    }

    private void synchronize(String label) throws RTIexception, InterruptedException {
        if (index == 0) {
            rti.registerFederationSynchronizationPoint(label, TAG);
        }
        await(received.announced, ++points, false);
        rti.synchronizationPointAchieved(label);
        await(received.synchronizations, points, false);
    }

    /** Waits until a counter reaches a value. Where many callbacks are expected, one call evokes all that have come. */
    private void await(Counter counter, long least, boolean expectsMany) throws RTIexception, InterruptedException {
        if (isImmediate) {
            received.await(counter, least);
            return;
        }
        while (counter.value < least) {
            if (rti.evokeCallback(evokeSeconds) && expectsMany && counter.value < least) {
                rti.evokeMultipleCallbacks(0, 0.01);
            }
        }
    }
}
