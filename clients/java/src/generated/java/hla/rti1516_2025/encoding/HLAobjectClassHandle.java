// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.*;

/** Encodes and decodes a value of the data type HLAobjectClassHandle. */
public interface HLAobjectClassHandle extends DataElement {
    ObjectClassHandle getValue();

    HLAobjectClassHandle setValue(ObjectClassHandle value);

    HLAobjectClassHandle decode(ByteWrapper source) throws DecoderException;

    HLAobjectClassHandle decode(byte[] source) throws DecoderException;
}
