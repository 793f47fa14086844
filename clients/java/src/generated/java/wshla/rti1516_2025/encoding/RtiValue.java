// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.RTIambassador;
import hla.rti1516_2025.encoding.ByteWrapper;
import hla.rti1516_2025.encoding.DataElement;
import hla.rti1516_2025.encoding.DecoderException;
import hla.rti1516_2025.encoding.EncoderException;
import hla.rti1516_2025.exceptions.RTIexception;

/** A handle or a time: a count, and the value's own encoding, which one of the ambassador's factories decodes. */
abstract class RtiValue<E extends DataElement, V> extends Element<E> {
    private final RTIambassador ambassador;
    private V value;

    RtiValue(RTIambassador ambassador, V value) {
        this.ambassador = ambassador;
        this.value = value;
    }

    abstract int lengthOf(V given);

    abstract void encodeValue(V given, byte[] target) throws RTIexception;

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
        return COUNT + lengthOf(value);
    }

    @Override
    final void write(ByteWrapper target) {
        byte[] bytes = new byte[getEncodedLength() - COUNT];
        try {
            encodeValue(value, bytes);
        } catch (RTIexception e) {
            throw new EncoderException(name() + " cannot be encoded: " + e, e);
        }
        writeCounted(target, bytes);
    }

    @Override
    final void read(ByteWrapper source) throws DecoderException {
        if (ambassador == null) {
            throw new DecoderException("the RTIambassador of " + name() + " is null");
        }
        try {
            value = decodeValue(ambassador, readCounted(source));
        } catch (RTIexception e) {
            throw new DecoderException(name() + " cannot be decoded: " + e, e);
        }
    }

    @Override
    final Object content() {
        return value;
    }
}
