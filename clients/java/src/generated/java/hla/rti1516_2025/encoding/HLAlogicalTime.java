// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.time.LogicalTime;
import hla.rti1516_2025.time.LogicalTimeInterval;

/** Encodes and decodes a value of the data type HLAlogicalTime. */
public interface HLAlogicalTime<T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
        extends DataElement {
    T getValue();

    HLAlogicalTime<T, U> setValue(T value);

    HLAlogicalTime<T, U> decode(ByteWrapper source) throws DecoderException;

    HLAlogicalTime<T, U> decode(byte[] source) throws DecoderException;
}
