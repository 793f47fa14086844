// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.DimensionHandle;

/** Encodes and decodes a value of the data type HLAdimensionHandle. */
public interface HLAdimensionHandle extends DataElement {
    DimensionHandle getValue();

    HLAdimensionHandle setValue(DimensionHandle value);

    HLAdimensionHandle decode(ByteWrapper source) throws DecoderException;

    HLAdimensionHandle decode(byte[] source) throws DecoderException;
}
