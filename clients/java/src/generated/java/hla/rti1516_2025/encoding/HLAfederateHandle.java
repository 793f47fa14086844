// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.FederateHandle;

/** Encodes and decodes a value of the data type HLAfederateHandle. */
public interface HLAfederateHandle extends DataElement {
    FederateHandle getValue();

    HLAfederateHandle setValue(FederateHandle value);

    HLAfederateHandle decode(ByteWrapper source) throws DecoderException;

    HLAfederateHandle decode(byte[] source) throws DecoderException;
}
