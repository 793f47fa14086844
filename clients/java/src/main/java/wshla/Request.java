package wshla;

import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Map;

/**
 * Writes one call for the native library. Each method takes a value and its parameter's name, and refuses null, so a
 * call with a null argument never reaches the RTI.
 */
public final class Request {
    /** The most that one call may hold. */
    static final int MAX_BYTES = 1 << 30;
    private static final int FIRST_BYTES = 512;
    private static final int MAX_KEPT_BYTES = 4 << 20;
    private static final byte[] NO_BYTES = {};
    /** Each thread's buffer. The slot is empty during a call, in case a federate's own collection makes another. */
    private static final ThreadLocal<ByteBuffer[]> SPARE = new ThreadLocal<>() {
        @Override
        protected ByteBuffer[] initialValue() {
            return new ByteBuffer[1];
        }
    };

    private final ByteBuffer[] spare = SPARE.get();
    private final String method;
    private ByteBuffer buffer;

    /** Starts a call of the service that has this position in the catalogue. The method's name is for errors. */
    public Request(int service, String method) {
        this.method = method;
        buffer = spare[0] == null ? allocate(FIRST_BYTES) : spare[0].clear();
        spare[0] = null;
        buffer.putInt(service);
    }

    private static ByteBuffer allocate(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());
    }

    /** The bytes of the call. They and the response that replaces them last until this thread's next request. */
    byte[] finish() {
        if (buffer.capacity() <= MAX_KEPT_BYTES) {
            spare[0] = buffer;
        }
        return buffer.array();
    }

    private ByteBuffer room(int size) throws Refusal {
        if (buffer.remaining() < size) {
            long needed = (long) buffer.position() + size;
            if (needed > MAX_BYTES) {
                throw refusal("the arguments exceed 1 GiB");
            }
            buffer = allocate((int) (needed + needed / 2)).put(buffer.flip());
        }
        return buffer;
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

    public void flag(boolean value) throws Refusal {
        room(1).put((byte) (value ? 1 : 0));
    }

    public void count(int value) throws Refusal {
        room(Integer.BYTES).putInt(value);
    }

    public void number(long value) throws Refusal {
        room(Long.BYTES).putLong(value);
    }

    /** Writes a time or an interval, given as a long or as a double's bits. */
    public void time(boolean isInteger, long bits) throws Refusal {
        flag(isInteger);
        number(bits);
    }

    public void enumeration(Enum<?> value, String name) throws Refusal {
        room(1).put((byte) given(value, name).ordinal());
    }

    /** Null stands for no bytes, as in a tag. */
    public void bytes(byte[] value) throws Refusal {
        byte[] bytes = value == null ? NO_BYTES : value;
        count(bytes.length);
        room(bytes.length).put(bytes);
    }

    public void text(String value, String name) throws Refusal {
        try {
            ByteBuffer encoded = StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(given(value, name)));
            count(encoded.remaining());
            room(encoded.remaining()).put(encoded);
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
        int start = buffer.position();
        int pairs = 0;
        count(pairs);
        for (Map.Entry<?, byte[]> pair : given(values, name).entrySet()) {
            number(numberOf(pair.getKey(), "a key of ", name));
            byte[] value = pair.getValue();
            if (value == null) {
                throw refusal("the value for handle " + pair.getKey() + " in " + name + " is null");
            }
            bytes(value);
            pairs++;
        }
        buffer.putInt(start, pairs);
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
