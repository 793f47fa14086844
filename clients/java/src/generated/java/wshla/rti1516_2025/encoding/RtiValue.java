// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.*;
import hla.rti1516_2025.exceptions.*;
import java.util.Arrays;

/** A handle or a time, as the MOM has it: a count, and bytes that one of the ambassador's factories decodes. */
abstract class RtiValue<E extends DataElement, V> extends Element<E> {
    private final RTIambassador ambassador;
    /** Where the value's own encoding starts. A handle's includes the count, and a time's follows it. */
    private final int offset;
    private V value;

    RtiValue(RTIambassador ambassador, int offset, V value) {
        this.ambassador = ambassador;
        this.offset = offset;
        this.value = value;
    }

    abstract int lengthOf(V given);

    abstract void encodeValue(V given, byte[] target, int start) throws RTIexception;

    abstract V decodeValue(RTIambassador rti, byte[] source) throws RTIexception;

    public final V getValue() {
        return value;
    }

    public final E setValue(V given) {
        value = given;
        return self();
    }

    @Override
    public final int getOctetBoundary() {
        return COUNT;
    }

    @Override
    public final int getEncodedLength() {
        if (value == null) {
            throw new EncoderException(name() + " has no value");
        }
        return offset + lengthOf(value);
    }

    @Override
    final void write(ByteWrapper target) {
        int length = getEncodedLength();
        int start = target.getPos();
        target.putInt(length - COUNT);
        target.advance(length - COUNT);
        try {
            encodeValue(value, target.array(), start + offset);
        } catch (RTIexception e) {
            throw new EncoderException(name() + " cannot be encoded: " + e.getMessage(), e);
        }
    }

    @Override
    final void read(ByteWrapper source) throws DecoderException {
        if (ambassador == null) {
            throw new DecoderException("the RTIambassador of " + name() + " is null");
        }
        int start = source.getPos();
        int count = readCount(source, 1);
        source.advance(count);
        V decoded;
        try {
            decoded = decodeValue(ambassador, Arrays.copyOfRange(source.array(), start + offset, source.getPos()));
        } catch (RTIexception e) {
            throw new DecoderException(name() + " cannot be decoded: " + e.getMessage(), e);
        }
        int expected = offset + lengthOf(decoded) - COUNT;
        if (count != expected) {
            throw new DecoderException(name() + " has " + count + " bytes, but needs " + expected);
        }
        value = decoded;
    }

    @Override
    final Object content() {
        return value;
    }
}
