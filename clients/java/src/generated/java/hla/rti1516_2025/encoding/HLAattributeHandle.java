// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.AttributeHandle;

/** Encodes and decodes a value of the data type HLAattributeHandle. */
public interface HLAattributeHandle extends DataElement {
    AttributeHandle getValue();

    HLAattributeHandle setValue(AttributeHandle value);

    HLAattributeHandle decode(ByteWrapper source) throws DecoderException;

    HLAattributeHandle decode(byte[] source) throws DecoderException;
}
