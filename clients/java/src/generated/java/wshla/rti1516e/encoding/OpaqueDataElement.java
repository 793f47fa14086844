// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.stream.IntStream;

/**
 * A count, and that many bytes. Null is no bytes. As in Pitch's encoders, the factory copies its array, while
 * setValue and getValue share theirs. Decoding always makes a new one.
 */
final class OpaqueDataElement extends Element<HLAopaqueData> implements HLAopaqueData {
    private static final byte[] EMPTY = {};

    private byte[] bytes = EMPTY;

    OpaqueDataElement() {
    }

    OpaqueDataElement(byte[] value) {
        bytes = value == null ? EMPTY : value.clone();
    }

    @Override
    public byte[] getValue() {
        return bytes;
    }

    @Override
    public void setValue(byte[] value) {
        bytes = value == null ? EMPTY : value;
    }

    @Override
    public int size() {
        return bytes.length;
    }

    @Override
    public byte get(int index) {
        return bytes[index];
    }

    @Override
    public Iterator<Byte> iterator() {
        return IntStream.range(0, size()).mapToObj(this::get).iterator();
    }

    @Override
    public int getOctetBoundary() {
        return COUNT;
    }

    @Override
    public int getEncodedLength() {
        return COUNT + bytes.length;
    }

    @Override
    void write(ByteWrapper target) {
        writeCounted(target, bytes);
    }

    @Override
    void read(ByteWrapper source) throws DecoderException {
        bytes = readCounted(source);
    }

    @Override
    Object content() {
        return ByteBuffer.wrap(bytes);
    }

    @Override
    public String toString() {
        return name() + "<" + Arrays.toString(bytes) + ">";
    }
}
