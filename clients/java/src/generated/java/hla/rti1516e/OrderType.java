// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e;

import hla.rti1516e.exceptions.*;

/** Whether a message is delivered as it arrives, or in the order of timestamps. Its encoding is one byte, 1 or 2. */
public enum OrderType {
    RECEIVE,
    TIMESTAMP;

    public static OrderType decode(byte[] source, int offset) throws CouldNotDecode {
        if (source == null || offset < 0 || offset >= source.length) {
            throw new CouldNotDecode("there is no byte at offset " + offset + " to decode an OrderType from");
        }
        if (source[offset] < 1 || source[offset] > 2) {
            throw new CouldNotDecode("an OrderType is 1 or 2, not " + source[offset]);
        }
        return values()[source[offset] - 1];
    }

    public int encodedLength() {
        return 1;
    }

    public void encode(byte[] target, int offset) {
        target[offset] = (byte) (ordinal() + 1);
    }
}
