// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.*;

/** Encodes and decodes a value of the data type HLAparameterHandle. */
public interface HLAparameterHandle extends DataElement {
    ParameterHandle getValue();

    HLAparameterHandle setValue(ParameterHandle value);

    HLAparameterHandle decode(ByteWrapper source) throws DecoderException;

    HLAparameterHandle decode(byte[] source) throws DecoderException;
}
