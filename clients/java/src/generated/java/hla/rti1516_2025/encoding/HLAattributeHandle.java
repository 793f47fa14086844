// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.*;

/** Encodes and decodes a value of the data type HLAattributeHandle. */
public interface HLAattributeHandle extends DataElement {
    AttributeHandle getValue();

    HLAattributeHandle setValue(AttributeHandle value);

    HLAattributeHandle decode(ByteWrapper source) throws DecoderException;

    HLAattributeHandle decode(byte[] source) throws DecoderException;
}
