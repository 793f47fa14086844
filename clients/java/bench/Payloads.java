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

    private final int index;
    private final byte[] expected;
    private final byte[] noise;

    Payloads(int index, int size) {
        if (size < HEADER) {
            fail("a payload needs 8 bytes or more");
        }
        this.index = index;
        outgoing = new byte[size];
        expected = new byte[size];
        noise = new byte[NOISE + size];
        new Random(1516).nextBytes(noise);
    }

    /** Ends the process, because an RTI may swallow an exception from a callback. */
    static void fail(String cause) {
        System.err.println("benchmark failed: " + cause);
        Runtime.getRuntime().halt(1);
    }

    void fill(int sequence) {
        write(outgoing, index, sequence);
    }

    /** Checks that a value is intact and is its sender's next, and returns that sender's counter. */
    Counter check(byte[] value, Counter[] counters) {
        int sender = value == null || value.length < HEADER ? -1 : value[0] & 0xFF | (value[1] & 0xFF) << 8;
        if (sender < 0 || sender >= counters.length) {
            fail("a message has the wrong values");
        }
        write(expected, sender, (int) counters[sender].value);
        if (!Arrays.equals(value, expected)) {
            fail("a message was damaged, lost, repeated or reordered");
        }
        return counters[sender];
    }

    // Shifts, because a run is short, and a ByteBuffer is slow until the JIT has compiled it.
    private void write(byte[] value, int sender, int sequence) {
        value[0] = (byte) sender;
        value[1] = (byte) (sender >> 8);
        value[4] = (byte) sequence;
        value[5] = (byte) (sequence >> 8);
        value[6] = (byte) (sequence >> 16);
        value[7] = (byte) (sequence >> 24);
        System.arraycopy(noise, sequence * value.length & NOISE - 1, value, HEADER, value.length - HEADER);
    }
}
