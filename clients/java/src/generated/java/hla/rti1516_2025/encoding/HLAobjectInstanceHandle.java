// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.ObjectInstanceHandle;

/** Encodes and decodes a value of the data type HLAobjectInstanceHandle. */
public interface HLAobjectInstanceHandle extends DataElement {
    ObjectInstanceHandle getValue();

    HLAobjectInstanceHandle setValue(ObjectInstanceHandle value);

    HLAobjectInstanceHandle decode(ByteWrapper source) throws DecoderException;

    HLAobjectInstanceHandle decode(byte[] source) throws DecoderException;
}
