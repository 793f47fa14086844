// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.ByteWrapper;
import hla.rti1516_2025.encoding.DataElement;
import hla.rti1516_2025.encoding.DecoderException;
import hla.rti1516_2025.encoding.HLAASCIIstring;
import hla.rti1516_2025.encoding.HLAfixedArray;
import hla.rti1516_2025.encoding.HLAfixedRecord;
import hla.rti1516_2025.encoding.HLAopaqueData;
import hla.rti1516_2025.encoding.HLAunicodeString;
import hla.rti1516_2025.encoding.HLAvariableArray;
import java.util.Arrays;

/** Lays out the parts of records and arrays. A part may be any DataElement, also one that does not align itself. */
final class Parts {
    /** No data type has a larger octet boundary. */
    static final int MAX_BOUNDARY = 8;

    private Parts() {
    }

    /** Portico's strings, records and arrays report a length as their boundary, so theirs is worked out here. */
    static int boundary(DataElement part) {
        if (part instanceof Element) {
            return part.getOctetBoundary();
        }
        if (part instanceof HLAASCIIstring || part instanceof HLAunicodeString || part instanceof HLAopaqueData) {
            return Element.COUNT;
        }
        if (part instanceof HLAfixedRecord) {
            return largestBoundary((HLAfixedRecord) part);
        }
        if (part instanceof HLAfixedArray) {
            return largestBoundary((HLAfixedArray<?>) part);
        }
        if (part instanceof HLAvariableArray) {
            HLAvariableArray<?> array = (HLAvariableArray<?>) part;
            return Math.max(Element.COUNT, array.size() == 0 ? array.getOctetBoundary() : largestBoundary(array));
        }
        return Integer.highestOneBit(Math.max(1, Math.min(MAX_BOUNDARY, part.getOctetBoundary())));
    }

    /** Not cached, because a part may gain fields after it is added. Null parts are passed over. */
    static int largestBoundary(Iterable<? extends DataElement> parts) {
        int largest = 1;
        for (DataElement part : parts) {
            largest = Math.max(largest, part == null ? 1 : boundary(part));
            if (largest == MAX_BOUNDARY) {
                break;
            }
        }
        return largest;
    }

    static int roundUp(int offset, int boundary) {
        return Math.addExact(offset, -offset & (boundary - 1));
    }

    /** The offset at which a part ends, if it follows the given offset. */
    static int end(int offset, DataElement part) {
        return Math.addExact(offset == 0 ? 0 : roundUp(offset, boundary(part)), part.getEncodedLength());
    }

    /** Writes zeros, so that a reused buffer's old bytes are not sent. */
    static void pad(ByteWrapper target, int boundary) {
        int start = target.getPos();
        target.align(boundary);
        Arrays.fill(target.array(), start, target.getPos(), (byte) 0);
    }

    static void skipPadding(ByteWrapper source, int boundary) {
        try {
            source.align(boundary);
        } catch (ArrayIndexOutOfBoundsException ignored) {
            // Padding at the very end may be missing. If a value should follow, reading it fails.
        }
    }

    static void write(ByteWrapper target, DataElement part) {
        if (!(part instanceof Element)) {
            pad(target, boundary(part));
        }
        part.encode(target);
    }

    static void read(ByteWrapper source, DataElement part) throws DecoderException {
        if (!(part instanceof Element)) {
            skipPadding(source, boundary(part));
        }
        part.decode(source);
    }
}
