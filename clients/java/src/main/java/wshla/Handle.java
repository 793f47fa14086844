package wshla;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;

/** What all kinds of handle share. Two handles are equal if they have the same kind and number. */
public abstract class Handle implements Serializable {
    private static final long serialVersionUID = 1;

    final long number;

    protected Handle(long number) {
        this.number = number;
    }

    /** The number of the handle that is encoded at the offset. Any bytes after it are ignored. */
    public static long decode(byte[] source, int offset) throws Refusal {
        if (source == null) {
            throw new Refusal("CouldNotDecode", "the array to decode a handle from is null");
        }
        Native.checkLoaded();
        long number = Native.decodeHandle(source, offset);
        if (number == -1) {
            throw new Refusal("CouldNotDecode", "there is no handle at offset " + offset + " of " + source.length
                    + " bytes; a handle is a four-byte count and then that many bytes");
        }
        return number;
    }

    /** The number of HLAreliable or HLAbestEffort. */
    public static long transportation(boolean isReliable) {
        return Native.transportation(isReliable);
    }

    public final int encodedLength() {
        return Native.encodeHandle(number).length;
    }

    public final void encode(byte[] target, int offset) {
        byte[] encoded = Native.encodeHandle(number);
        System.arraycopy(encoded, 0, target, offset, encoded.length);
    }

    @Override
    public final boolean equals(Object other) {
        return other != null && other.getClass() == getClass() && ((Handle) other).number == number;
    }

    /** The number that {@link #toString} shows. Federates that were written for Portico use it as an identifier. */
    @Override
    public final int hashCode() {
        return (int) number;
    }

    @Override
    public final String toString() {
        return new String(Native.handleText(number), StandardCharsets.UTF_8);
    }
}
