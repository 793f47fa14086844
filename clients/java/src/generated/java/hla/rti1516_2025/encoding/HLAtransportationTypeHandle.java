// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.TransportationTypeHandle;

/** Encodes and decodes a value of the data type HLAtransportationTypeHandle. */
public interface HLAtransportationTypeHandle extends DataElement {
    TransportationTypeHandle getValue();

    HLAtransportationTypeHandle setValue(TransportationTypeHandle value);

    HLAtransportationTypeHandle decode(ByteWrapper source) throws DecoderException;

    HLAtransportationTypeHandle decode(byte[] source) throws DecoderException;
}
