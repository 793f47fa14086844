// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.*;

/** Encodes and decodes a value of the data type HLAobjectInstanceHandle. */
public interface HLAobjectInstanceHandle extends DataElement {
    ObjectInstanceHandle getValue();

    HLAobjectInstanceHandle setValue(ObjectInstanceHandle value);

    HLAobjectInstanceHandle decode(ByteWrapper source) throws DecoderException;

    HLAobjectInstanceHandle decode(byte[] source) throws DecoderException;
}
