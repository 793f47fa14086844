package wshla;

import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Reads a result, or a batch of callbacks, that the native library has written. */
public final class Response {
    private static final byte[] NO_BYTES = {};

    /**
     * Generated code reads {@code words[next++]} itself. A method for that would be slow until the JIT has compiled it,
     * and would leave a callback's reader small enough to be compiled again within each of its callers.
     */
    public final long[] words;
    public int next;

    final byte[] bytes;
    private int nextByte;
    /** In a batch, the word at which the next callback starts. */
    private int nextStart = 1;
    /** The numbers of the objects that the federate has deleted locally since it took this batch, or null. */
    private volatile Set<Long> forgotten;

    private Response(long[] words, byte[] bytes) {
        this.words = words;
        this.bytes = bytes;
    }

    /**
     * Takes a native method's result and the arrays that it was given. Throws the exception that the response holds, if
     * any. Gives null for an empty one.
     */
    static Response of(long lengths, long[] words, byte[] bytes) throws Refusal {
        if (lengths == 0) {
            return null;
        }
        int wordCount = (int) (lengths >>> Integer.SIZE);
        int byteCount = (int) lengths;
        Response response = new Response(wordCount <= words.length ? words : new long[wordCount],
                byteCount <= bytes.length ? bytes : new byte[byteCount]);
        if (response.words != words || response.bytes != bytes) {
            Native.copyResponse(response.words, response.bytes);
        }
        if (response.flag()) {
            throw new Refusal(response.text(), response.text());
        }
        return response;
    }

    boolean hasCallback() {
        return words[nextStart] != 0;
    }

    /** Moves to the next callback's arguments, and gives its kind. */
    int nextCallback() {
        int start = nextStart;
        nextStart = (int) words[start];
        nextByte = (int) words[start + 1];
        next = start + 3;
        return (int) words[start + 2];
    }

    synchronized void forget(Handle object) {
        if (forgotten == null) {
            forgotten = ConcurrentHashMap.newKeySet();
        }
        forgotten.add(object.number);
    }

    /** Whether the federate has deleted the object locally while the rest of this batch was waiting. */
    public boolean isForgotten(Object object) {
        return forgotten != null && forgotten.contains(((Handle) object).number);
    }

    public boolean flag() {
        return words[next++] != 0;
    }

    public long number() {
        return words[next++];
    }

    public double real() {
        return Double.longBitsToDouble(words[next++]);
    }

    public byte[] bytes() {
        int count = (int) words[next++];
        if (count == 0) {
            return NO_BYTES;
        }
        byte[] copy = new byte[count];
        System.arraycopy(bytes, nextByte, copy, 0, count);
        nextByte += count;
        return copy;
    }

    public String text() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }
}
