// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.InteractionClassHandle;

/** Encodes and decodes a value of the data type HLAinteractionClassHandle. */
public interface HLAinteractionClassHandle extends DataElement {
    InteractionClassHandle getValue();

    HLAinteractionClassHandle setValue(InteractionClassHandle value);

    HLAinteractionClassHandle decode(ByteWrapper source) throws DecoderException;

    HLAinteractionClassHandle decode(byte[] source) throws DecoderException;
}
