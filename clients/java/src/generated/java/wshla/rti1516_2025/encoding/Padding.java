// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;
import java.util.Arrays;

/** The bytes that bring an offset to an octet boundary, which is a power of two. */
final class Padding {
    private Padding() {
    }

    static int roundUp(int offset, int boundary) {
        return Math.addExact(offset, -offset & (boundary - 1));
    }

    /** Writes zeros, so that a reused buffer's old bytes are not sent. */
    static void write(ByteWrapper target, int boundary) {
        int start = target.getPos();
        target.align(boundary);
        if (target.getPos() != start) {
            Arrays.fill(target.array(), start, target.getPos(), (byte) 0);
        }
    }

    static void skip(ByteWrapper source, int boundary) {
        try {
            source.align(boundary);
        } catch (ArrayIndexOutOfBoundsException ignored) {
            // Padding at the very end may be missing. If a value should follow, reading it fails.
        }
    }
}
