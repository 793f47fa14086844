package wshla;

import java.util.concurrent.atomic.AtomicInteger;

/** Numbers a federate's memberships, so that the rest of a batch is dropped when the federate resigns. */
final class Membership {
    /** Odd from the start of a join, since callbacks may come before it returns, until the end of a resign. */
    private final AtomicInteger number = new AtomicInteger();

    void beforeJoin() {
        number.updateAndGet(old -> old | 1);
    }

    void end() {
        number.updateAndGet(old -> (old | 1) + 1);
    }

    int current() {
        return number.get();
    }

    /** Whether a number from {@link #current} is that of a membership which has not ended. */
    boolean isStill(int earlier) {
        return earlier % 2 == 1 && earlier == number.get();
    }
}
