// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.*;

/** Encodes and decodes a value of the data type HLAinteractionClassHandle. */
public interface HLAinteractionClassHandle extends DataElement {
    InteractionClassHandle getValue();

    HLAinteractionClassHandle setValue(InteractionClassHandle value);

    HLAinteractionClassHandle decode(ByteWrapper source) throws DecoderException;

    HLAinteractionClassHandle decode(byte[] source) throws DecoderException;
}
