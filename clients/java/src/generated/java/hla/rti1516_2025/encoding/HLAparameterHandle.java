// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.ParameterHandle;

/** Encodes and decodes a value of the data type HLAparameterHandle. */
public interface HLAparameterHandle extends DataElement {
    ParameterHandle getValue();

    HLAparameterHandle setValue(ParameterHandle value);

    HLAparameterHandle decode(ByteWrapper source) throws DecoderException;

    HLAparameterHandle decode(byte[] source) throws DecoderException;
}
