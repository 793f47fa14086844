// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.*;

/** Encodes and decodes a value of the data type HLAtransportationTypeHandle. */
public interface HLAtransportationTypeHandle extends DataElement {
    TransportationTypeHandle getValue();

    HLAtransportationTypeHandle setValue(TransportationTypeHandle value);

    HLAtransportationTypeHandle decode(ByteWrapper source) throws DecoderException;

    HLAtransportationTypeHandle decode(byte[] source) throws DecoderException;
}
