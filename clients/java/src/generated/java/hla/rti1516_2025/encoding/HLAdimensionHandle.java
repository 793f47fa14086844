// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.*;

/** Encodes and decodes a value of the data type HLAdimensionHandle. */
public interface HLAdimensionHandle extends DataElement {
    DimensionHandle getValue();

    HLAdimensionHandle setValue(DimensionHandle value);

    HLAdimensionHandle decode(ByteWrapper source) throws DecoderException;

    HLAdimensionHandle decode(byte[] source) throws DecoderException;
}
