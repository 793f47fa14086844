package wshla;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Runs the callbacks of one session, either when the federate evokes them or on a thread of their own.
 *
 * <p>They come from the native library in batches. The first of a batch may end a request, so it runs at once. The rest
 * are discoveries, reflections and interactions, which may wait here until they are evoked or enabled.
 */
final class Callbacks {
    /** The first size of each of the two arrays. They hold a whole batch, unless its last callback is large. */
    private static final int BUFFER_BYTES = 64 << 10;
    /** The native library does not see a thread's interruption, so no wait in it is longer than this. */
    private static final long MAX_WAIT = TimeUnit.MILLISECONDS.toNanos(100);

    private final NativeAmbassador rti;
    private final Receiver receiver;
    private final Membership membership;
    private final long[] words = new long[BUFFER_BYTES / Long.BYTES];
    /** Held while callbacks are taken and run. Only its holder sets {@code bytes} and the batch. */
    private final ReentrantLock running = new ReentrantLock();
    /** The immediate model's thread, or null. */
    private final Thread listener;
    /** It grows for large callbacks, up to {@link Request#MAX_KEPT_BYTES}. */
    private byte[] bytes = new byte[BUFFER_BYTES];
    /** The latest batch, or null. */
    private volatile Response batch;
    private int batchMembership;
    private volatile boolean isEnabled = true;
    private volatile boolean isStopped;

    Callbacks(NativeAmbassador rti, Receiver receiver, Membership membership, boolean isImmediate) {
        this.rti = rti;
        this.receiver = receiver;
        this.membership = membership;
        listener = isImmediate ? new Thread(this::listen, "wshla callbacks") : null;
    }

    void start() {
        if (listener != null) {
            listener.setDaemon(true);
            listener.start();
        }
    }

    /** Lets no more callbacks start. It does not wait for a running one, which may need a lock that the caller has. */
    void stop() {
        isStopped = true;
        LockSupport.unpark(listener);
    }

    /** The latest batch, or null. */
    Response batch() {
        return batch;
    }

    boolean isWithinCallback() {
        return running.isHeldByCurrentThread();
    }

    synchronized void setEnabled(boolean enabled) throws Refusal {
        rti.enableCallbacks(enabled);
        isEnabled = enabled;
        LockSupport.unpark(listener);
    }

    /**
     * Runs callbacks until {@code least} has passed and none is waiting, or until one ends after {@code most}.
     * Both are nanoseconds. Returns whether more are waiting.
     */
    boolean evoke(long least, long most) throws Refusal {
        long start = System.nanoTime();
        if (!takeTurn(least)) {
            return false;
        }
        try {
            long elapsed = System.nanoTime() - start;
            boolean goesOn = true;
            while (goesOn) {
                long timeout = Math.min(Math.max(least - elapsed, 0), MAX_WAIT);
                if (hasRest() ? isEnabled : takeBatch(timeout)) {
                    runNext();
                    elapsed = System.nanoTime() - start;
                    goesOn = elapsed < most;
                } else {
                    // Nothing has waited yet if the rest of a batch is held back.
                    LockSupport.parkNanos(start + elapsed + timeout - System.nanoTime());
                    elapsed = System.nanoTime() - start;
                    goesOn = elapsed < least && !isStopped && !Thread.currentThread().isInterrupted();
                }
            }
            return isEnabled && !isStopped && (hasRest() || rti.hasCallback());
        } finally {
            running.unlock();
        }
    }

    /** Locks {@code running}. With immediate callbacks it only waits, since a federate's loop may rely on that. */
    private boolean takeTurn(long nanoseconds) {
        try {
            if (listener != null) {
                TimeUnit.NANOSECONDS.sleep(nanoseconds);
                return false;
            }
            return running.tryLock() || running.tryLock(nanoseconds, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private void listen() {
        running.lock();
        while (!isStopped) {
            try {
                if (!isEnabled) {
                    // An interruption that a callback has left would end every wait at once.
                    Thread.interrupted();
                    LockSupport.park(this);
                } else if (hasRest() || takeBatch(-1)) {
                    runNext();
                } else {
                    return;
                }
            } catch (Refusal | Error e) {
                report("A callback has failed", e);
            }
        }
    }

    private boolean hasRest() {
        return batch != null && batch.hasCallback() && membership.isStill(batchMembership);
    }

    private boolean takeBatch(long timeout) throws Refusal {
        batch = null;
        batch = rti.takeBatch(words, bytes, timeout);
        batchMembership = membership.current();
        if (batch != null && batch.bytes.length <= Request.MAX_KEPT_BYTES) {
            bytes = batch.bytes;
        }
        return batch != null;
    }

    private void runNext() {
        int kind = batch.nextCallback();
        try {
            if (!isStopped) {
                receiver.receive(kind, batch);
            }
        } catch (Exception e) {
            report("The federate's " + receiver.nameOf(kind) + " has thrown an exception", e);
        }
    }

    private static void report(String message, Throwable cause) {
        System.getLogger("wshla").log(System.Logger.Level.ERROR, message, cause);
    }
}
