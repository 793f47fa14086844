// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.time.LogicalTime;
import hla.rti1516_2025.time.LogicalTimeInterval;

/** Encodes and decodes a value of the data type HLAlogicalTimeInterval. */
public interface HLAlogicalTimeInterval<T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
        extends DataElement {
    U getValue();

    HLAlogicalTimeInterval<T, U> setValue(U value);

    HLAlogicalTimeInterval<T, U> decode(ByteWrapper source) throws DecoderException;

    HLAlogicalTimeInterval<T, U> decode(byte[] source) throws DecoderException;
}
