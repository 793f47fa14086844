package wshla;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets a callback wait for the call that caused it to return.
 *
 * <p>Federates often note a request only after making it: {@code timeAdvanceRequest(time); isAdvancing = true;}.
 * A local RTI can answer while the caller is still descheduled in its send. A grant that ran then would clear the flag
 * too early, and the federate would wait for ever.
 */
final class CallsInProgress {
    private static final long YIELD_NANOSECONDS = 200_000;

    private final AtomicLong started = new AtomicLong();
    private final AtomicLong ended = new AtomicLong();

    void start() {
        started.incrementAndGet();
    }

    /** Wakes no thread, since a woken thread could take the caller's processor before its next statement. */
    void end() {
        ended.incrementAndGet();
    }

    /** Waits until as many calls have ended as have started by now, or the nanoseconds have passed. */
    void await(long limit) {
        long wanted = started.get();
        if (ended.get() >= wanted) {
            return;
        }
        long start = System.nanoTime();
        for (long waited = 0; ended.get() < wanted && waited < limit; waited = System.nanoTime() - start) {
            if (waited < YIELD_NANOSECONDS) {
                Thread.yield();
            } else {
                LockSupport.parkNanos(YIELD_NANOSECONDS);
            }
        }
    }
}
