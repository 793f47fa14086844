// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.time.*;

/** Encodes and decodes a value of the data type HLAlogicalTime. */
public interface HLAlogicalTime<T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
        extends DataElement {
    T getValue();

    HLAlogicalTime<T, U> setValue(T value);

    HLAlogicalTime<T, U> decode(ByteWrapper source) throws DecoderException;

    HLAlogicalTime<T, U> decode(byte[] source) throws DecoderException;
}
