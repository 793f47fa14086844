// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.ObjectClassHandle;

/** Encodes and decodes a value of the data type HLAobjectClassHandle. */
public interface HLAobjectClassHandle extends DataElement {
    ObjectClassHandle getValue();

    HLAobjectClassHandle setValue(ObjectClassHandle value);

    HLAobjectClassHandle decode(ByteWrapper source) throws DecoderException;

    HLAobjectClassHandle decode(byte[] source) throws DecoderException;
}
