import java.util.Arrays;
import java.util.Random;

/**
 * Makes and checks the benchmark's values. Each is the sender's index, a sequence number, and a slice of random bytes
 * that moves with that number, so compression gains nothing.
 */
final class Payloads {
    private static final int HEADER = 2 * Integer.BYTES;
    /** More than the window of deflate. */
    private static final int NOISE = 1 << 17;

    /** The value to send. {@link #fill} changes it in place. */
    final byte[] outgoing;

    private final byte[] noise;

    Payloads(int sender, int size) {
        require(size >= HEADER, "a payload needs 8 bytes or more");
        outgoing = new byte[size];
        noise = new byte[NOISE + size];
        new Random(1516).nextBytes(noise);
        putInt(0, sender);
    }

    /** Ends the process, because an RTI may swallow an exception from a callback. */
    static void require(boolean holds, String failure) {
        if (!holds) {
            System.err.println("benchmark failed: " + failure);
            Runtime.getRuntime().halt(1);
        }
    }

    void fill(int sequence) {
        putInt(Integer.BYTES, sequence);
        System.arraycopy(noise, slice(sequence), outgoing, HEADER, outgoing.length - HEADER);
    }

    /** Checks that a value is intact and is its sender's next, counts it, and returns its sequence number. */
    int accept(byte[] value, int[] counts) {
        require(value != null && value.length == outgoing.length, "a value is missing or has the wrong size");
        int sender = getInt(value, 0);
        int sequence = getInt(value, Integer.BYTES);
        require(sender >= 0 && sender < counts.length && sequence == counts[sender]++,
                "a message was lost, repeated or reordered");
        int from = slice(sequence);
        require(Arrays.equals(value, HEADER, value.length, noise, from, from + value.length - HEADER),
                "a value is damaged");
        return sequence;
    }

    private int slice(int sequence) {
        return sequence * outgoing.length & NOISE - 1;
    }

    // Shifts, because a run is short, and a ByteBuffer is slow until the JIT has compiled it.
    private void putInt(int offset, int value) {
        for (int i = 0; i < Integer.BYTES; i++) {
            outgoing[offset + i] = (byte) (value >> i * Byte.SIZE);
        }
    }

    private static int getInt(byte[] bytes, int offset) {
        return bytes[offset] & 0xFF | (bytes[offset + 1] & 0xFF) << 8 | (bytes[offset + 2] & 0xFF) << 16
                | bytes[offset + 3] << 24;
    }
}
