package wshla;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class CallsInProgressTest {
    private final CallsInProgress calls = new CallsInProgress();

    @Test
    void aCallbackWaitsForTheCallBeforeItButNotForALaterOne() throws InterruptedException {
        AtomicReference<String> state = new AtomicReference<>("in the first call");
        AtomicReference<String> seen = new AtomicReference<>();
        calls.start();
        Thread callback = new Thread(() -> {
            calls.await(Long.MAX_VALUE);
            seen.set(state.get());
        });
        callback.start();
        while (callback.getState() != Thread.State.TIMED_WAITING) {
            assertNotEquals(Thread.State.TERMINATED, callback.getState());
            Thread.yield();
        }
        state.set("after the first call");
        calls.end();
        calls.start();
        callback.join();
        assertEquals("after the first call", seen.get());
    }
}
