package wshla;

import java.lang.ref.Cleaner;
import java.lang.ref.Reference;

/** Owns one ambassador of the native library, and frees it once no thread can use it. Any thread may call it. */
public final class NativeAmbassador {
    private static final Cleaner CLEANER = Cleaner.create();
    private static final long[] NO_WORDS = {};
    private static final byte[] NO_BYTES = {};

    private final long address;

    NativeAmbassador(int edition) throws Refusal {
        Native.checkLoaded();
        address = Native.create(edition);
        CLEANER.register(this, destroyer(address));
    }

    private static Runnable destroyer(long address) {
        return () -> Native.destroy(address);
    }

    /** Takes a native method's result. Passing through here keeps the ambassador from being freed during the method. */
    private Response responseOf(long lengths, long[] words, byte[] bytes) throws Refusal {
        Reference.reachabilityFence(this);
        return Response.of(lengths, words, bytes);
    }

    private boolean answerOf(boolean answer) {
        Reference.reachabilityFence(this);
        return answer;
    }

    /** Gives null for an empty result. */
    public Response call(Request request) throws Refusal {
        request.finish();
        return responseOf(Native.call(address, request.words, request.bytes), request.words, request.bytes);
    }

    public Response setSwitch(Request request) throws Refusal {
        request.finish();
        return responseOf(Native.setSwitch(address, request.words, request.bytes), request.words, request.bytes);
    }

    public Response dimensionsOfAttribute(Request request) throws Refusal {
        request.finish();
        return responseOf(Native.dimensionsOfAttribute(address, request.words, request.bytes),
                request.words, request.bytes);
    }

    /** Whether the federation's time is HLAinteger64Time. It is refused unless the federate is joined. */
    public boolean hasIntegerTime() throws Refusal {
        return responseOf(Native.hasIntegerTime(address, NO_WORDS, NO_BYTES), NO_WORDS, NO_BYTES).flag();
    }

    /** Gives null if no callback comes in time. With a negative timeout, it does so only once the session is over. */
    Response takeBatch(long[] words, byte[] bytes, long nanoseconds) throws Refusal {
        return responseOf(Native.takeBatch(address, words, bytes, nanoseconds), words, bytes);
    }

    void enableCallbacks(boolean enabled) throws Refusal {
        responseOf(Native.enableCallbacks(address, NO_WORDS, NO_BYTES, enabled), NO_WORDS, NO_BYTES);
    }

    /** Call this when removeObjectInstance has returned. Until then, its object's name and class can be looked up. */
    public void endRemoval() throws Refusal {
        responseOf(Native.endRemoval(address, NO_WORDS, NO_BYTES), NO_WORDS, NO_BYTES);
    }

    void close() throws Refusal {
        responseOf(Native.close(address, NO_WORDS, NO_BYTES), NO_WORDS, NO_BYTES);
    }

    void noteCaller() {
        Native.noteCaller(address);
        Reference.reachabilityFence(this);
    }

    /** Waits until the thread of the last {@link #noteCaller} has got past its call, which must have returned. */
    void waitForCaller() {
        Native.waitForCaller(address);
        Reference.reachabilityFence(this);
    }

    boolean isConnected() {
        return answerOf(Native.isConnected(address));
    }

    boolean hasCallback() {
        return answerOf(Native.hasCallback(address));
    }
}
