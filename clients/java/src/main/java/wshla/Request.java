package wshla;

import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;

/**
 * Writes one call for the native library. Each method takes a value and its parameter's name, and refuses null, so a
 * call with a null argument never reaches the RTI.
 */
public final class Request {
    /** The most that the values and texts of one call may hold. */
    static final int MAX_BYTES = 1 << 30;
    /** A larger array is not kept for the next call. */
    static final int MAX_KEPT_BYTES = 4 << 20;
    private static final int FIRST_WORDS = 64;
    private static final int FIRST_BYTES = 512;
    /** Each thread's last request, whose arrays are used again. */
    private static final ThreadLocal<Request[]> SPARE = new ThreadLocal<>() {
        @Override
        protected Request[] initialValue() {
            return new Request[1];
        }
    };

    long[] words;
    byte[] bytes;
    private int wordCount;
    private int byteCount;
    private final Request[] spare = SPARE.get();
    private final String method;

    /** Starts a call of the service that has this position in the catalogue. The method's name is for errors. */
    public Request(int service, String method) {
        this.method = method;
        Request last = spare[0];
        // A federate's own collection may make another call while this one is written.
        spare[0] = null;
        words = last == null ? new long[FIRST_WORDS] : last.words;
        bytes = last == null ? new byte[FIRST_BYTES] : last.bytes;
        words[wordCount++] = service;
    }

    /** The call, and the response that replaces it in the arrays, last until this thread's next request. */
    void finish() {
        if (bytes.length + (long) words.length * Long.BYTES <= MAX_KEPT_BYTES) {
            spare[0] = this;
        }
    }

    private void growBytes(int more) throws Refusal {
        long needed = (long) byteCount + more;
        if (needed > MAX_BYTES) {
            throw refusal("the arguments exceed 1 GiB");
        }
        bytes = Arrays.copyOf(bytes, (int) (needed + needed / 2));
    }

    private Refusal refusal(String cause) {
        return new Refusal("RTIinternalError", method + " was not called, because " + cause);
    }

    /** Returns the value, unless it is null. */
    public <T> T given(T value, String name) throws Refusal {
        if (value == null) {
            throw refusal(name + " is null");
        }
        return value;
    }

    public void flag(boolean value) {
        number(value ? 1 : 0);
    }

    public void count(int value) {
        number(value);
    }

    public void number(long value) {
        if (wordCount == words.length) {
            words = Arrays.copyOf(words, 2 * wordCount);
        }
        words[wordCount++] = value;
    }

    /** Writes a time or an interval, given as a long or as a double's bits. */
    public void time(boolean isInteger, long bits) {
        flag(isInteger);
        number(bits);
    }

    public void enumeration(Enum<?> value, String name) throws Refusal {
        number(given(value, name).ordinal());
    }

    /** Null stands for no bytes, as in a tag. */
    public void bytes(byte[] value) throws Refusal {
        if (value == null) {
            number(0);
        } else {
            bytes(value, value.length);
        }
    }

    private void bytes(byte[] value, int count) throws Refusal {
        number(count);
        if (count > bytes.length - byteCount) {
            growBytes(count);
        }
        System.arraycopy(value, 0, bytes, byteCount, count);
        byteCount += count;
    }

    public void text(String value, String name) throws Refusal {
        try {
            ByteBuffer encoded = StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(given(value, name)));
            bytes(encoded.array(), encoded.remaining());
        } catch (CharacterCodingException e) {
            throw refusal(name + " has half of a surrogate pair");
        }
    }

    public void handle(Object value, String name) throws Refusal {
        number(numberOf(value, "", name));
    }

    private long numberOf(Object handle, String place, String name) throws Refusal {
        if (handle instanceof Handle) {
            return ((Handle) handle).number;
        }
        throw refusal(place + name + " is "
                + (handle == null ? "null" : "a " + handle.getClass().getName() + ", which wshla did not issue"));
    }

    /** A copy of a collection's items, whose number cannot change while they are written. It writes that number. */
    public Object[] items(Collection<?> collection, String name) throws Refusal {
        Object[] items = given(collection, name).toArray();
        count(items.length);
        return items;
    }

    public void handles(Collection<?> handles, String name) throws Refusal {
        for (Object handle : items(handles, name)) {
            number(numberOf(handle, "a member of ", name));
        }
    }

    public void texts(Collection<String> texts, String name) throws Refusal {
        for (Object text : items(texts, name)) {
            text((String) text, "a member of " + name);
        }
    }

    public void values(Map<?, byte[]> values, String name) throws Refusal {
        if (values instanceof ValueMap) {
            Object[] items = ((ValueMap<?>) values).items;
            int length = ((ValueMap<?>) values).length;
            number(length / 2);
            for (int position = 0; position < length; position += 2) {
                pair(items[position], (byte[]) items[position + 1], name);
            }
            return;
        }
        int start = wordCount;
        int pairs = 0;
        count(pairs);
        for (Map.Entry<?, byte[]> pair : given(values, name).entrySet()) {
            pair(pair.getKey(), pair.getValue(), name);
            pairs++;
        }
        words[start] = pairs;
    }

    private void pair(Object handle, byte[] value, String name) throws Refusal {
        number(numberOf(handle, "a key of ", name));
        if (value == null) {
            throw refusal("the value for handle " + handle + " in " + name + " is null");
        }
        bytes(value, value.length);
    }

    /** Takes a URL or a designator. The argument {@code kind} is FOM, FDD or MIM, as the exception's name has it. */
    public void module(Object module, String name, String kind) throws Refusal {
        String designator = given(module, name).toString();
        boolean isReadByJava = module instanceof URL
                ? !((URL) module).getProtocol().equals("file")
                : designator.startsWith("jar:");
        text(isReadByJava ? Modules.nameOf(designator) : designator, name);
        flag(isReadByJava);
        if (isReadByJava) {
            bytes(Modules.read(module, "CouldNotOpen" + kind));
        }
    }

    public void modules(Object[] modules, String name, String kind) throws Refusal {
        count(given(modules, name).length);
        for (Object module : modules) {
            module(module, "a member of " + name, kind);
        }
    }
}
