package wshla;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/**
 * The state of an RTIambassador that both editions share: its connection, its membership and its callbacks. Any thread
 * may call it.
 */
public final class Session {
    /** Keeps a federate in its federation even if the program holds no reference to its ambassador. */
    private static final Set<NativeAmbassador> CONNECTED = ConcurrentHashMap.newKeySet();
    /** A call that takes longer is waiting for the network, and has probably not caused the callback. */
    private static final long MAX_CALL_WAIT = TimeUnit.MILLISECONDS.toNanos(100);

    private final int edition;
    private final CallsInProgress calls = new CallsInProgress();
    private final Membership membership = new Membership();
    private volatile NativeAmbassador rti;
    /** Null before the first connect. */
    private volatile Callbacks callbacks;
    private volatile boolean isImmediate;

    public Session(int edition) throws Refusal {
        this.edition = edition;
        rti = new NativeAmbassador(edition);
    }

    public NativeAmbassador rti() {
        return rti;
    }

    /** Makes a call that a callback may answer. See {@link CallsInProgress}. */
    public Response request(Request request) throws Refusal {
        if (!isImmediate) {
            return rti.call(request);
        }
        calls.start();
        try {
            if (!callbacks.isWithinCallback()) {
                rti.noteCaller();
            }
            return rti.call(request);
        } finally {
            calls.end();
        }
    }

    /** Call this before a callback that may answer a request. */
    public void awaitRequests() {
        if (isImmediate) {
            calls.await(MAX_CALL_WAIT);
            rti.waitForCaller();
        }
    }

    private void checkOutsideCallback(String service) throws Refusal {
        Callbacks current = callbacks;
        if (current != null && current.isWithinCallback()) {
            throw new Refusal("CallNotAllowedFromWithinCallback", service + " cannot be called within a callback");
        }
    }

    public Response connect(Request request, Receiver receiver, boolean hasListener) throws Refusal {
        checkOutsideCallback("connect");
        synchronized (this) {
            // Each connection has its own native ambassador, so the thread of an earlier one cannot take its callbacks.
            // One that is still connected refuses the call.
            NativeAmbassador next = rti.isConnected() ? rti : new NativeAmbassador(edition);
            Response result = next.call(request);
            endConnection();
            if (next != rti) {
                rti.close();
            }
            CONNECTED.removeIf(other -> !other.isConnected());
            CONNECTED.add(next);
            rti = next;
            callbacks = new Callbacks(next, receiver, membership, hasListener);
            isImmediate = hasListener;
            callbacks.start();
            return result;
        }
    }

    public Response disconnect(Request request) throws Refusal {
        checkOutsideCallback("disconnect");
        synchronized (this) {
            Response result = rti.call(request);
            endConnection();
            return result;
        }
    }

    private void endConnection() {
        if (callbacks != null) {
            callbacks.stop();
        }
        CONNECTED.remove(rti);
        membership.end();
    }

    public Response join(Request request) throws Refusal {
        checkOutsideCallback("joinFederationExecution");
        synchronized (this) {
            membership.beforeJoin();
            return request(request);
        }
    }

    public Response resign(Request request) throws Refusal {
        checkOutsideCallback("resignFederationExecution");
        synchronized (this) {
            Response result = rti.call(request);
            membership.end();
            return result;
        }
    }

    /** The native library drops the object's waiting callbacks, but not those in the batch that it has handed over. */
    public void localDelete(Request request, Object object) throws Refusal {
        Response earlier = callbacks == null ? null : callbacks.batch();
        request(request);
        if (earlier != null) {
            earlier.forget((Handle) object);
        }
    }

    /** Both times are seconds. See {@link Callbacks#evoke}. */
    public boolean evoke(String service, double least, double most) throws Refusal {
        checkOutsideCallback(service);
        Callbacks current = callbacks;
        return current != null && current.evoke(nanoseconds(least), nanoseconds(most));
    }

    private static long nanoseconds(double seconds) {
        return Math.max((long) (seconds * 1e9), 0);
    }

    public void enableCallbacks(boolean enabled) throws Refusal {
        Callbacks current = callbacks;
        if (current != null) {
            current.setEnabled(enabled);
        }
    }
}
