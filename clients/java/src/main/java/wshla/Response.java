package wshla;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** Reads a result, or a batch of callbacks, that the native library has written. */
public final class Response {
    private final ByteBuffer buffer;
    /** In a batch, where the next callback's length is. */
    private int next = 1;

    private Response(byte[] bytes) {
        buffer = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }

    /** Throws the exception that the bytes hold, if any. Gives null for an empty result. */
    static Response of(byte[] bytes) throws Refusal {
        if (bytes == null) {
            return null;
        }
        Response response = new Response(bytes);
        if (response.flag()) {
            throw new Refusal(response.text(), response.text());
        }
        return response;
    }

    boolean hasCallback() {
        return buffer.getInt(next) != 0;
    }

    /** Moves to the next callback's arguments, and gives its kind. */
    int nextCallback() {
        next += Integer.BYTES + buffer.position(next).getInt();
        return count();
    }

    public boolean flag() {
        return buffer.get() != 0;
    }

    public <E> E oneOf(E[] values) {
        return values[buffer.get()];
    }

    public int count() {
        return buffer.getInt();
    }

    public long number() {
        return buffer.getLong();
    }

    public double real() {
        return buffer.getDouble();
    }

    public byte[] bytes() {
        byte[] bytes = new byte[count()];
        buffer.get(bytes);
        return bytes;
    }

    public String text() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }
}
