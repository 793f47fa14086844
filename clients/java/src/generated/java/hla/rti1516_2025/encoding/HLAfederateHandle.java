// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.*;

/** Encodes and decodes a value of the data type HLAfederateHandle. */
public interface HLAfederateHandle extends DataElement {
    FederateHandle getValue();

    HLAfederateHandle setValue(FederateHandle value);

    HLAfederateHandle decode(ByteWrapper source) throws DecoderException;

    HLAfederateHandle decode(byte[] source) throws DecoderException;
}
