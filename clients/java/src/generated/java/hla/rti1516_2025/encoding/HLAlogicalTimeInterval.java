// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.time.*;

/** Encodes and decodes a value of the data type HLAlogicalTimeInterval. */
public interface HLAlogicalTimeInterval<T extends LogicalTime<T, U>, U extends LogicalTimeInterval<U>>
        extends DataElement {
    U getValue();

    HLAlogicalTimeInterval<T, U> setValue(U value);

    HLAlogicalTimeInterval<T, U> decode(ByteWrapper source) throws DecoderException;

    HLAlogicalTimeInterval<T, U> decode(byte[] source) throws DecoderException;
}
