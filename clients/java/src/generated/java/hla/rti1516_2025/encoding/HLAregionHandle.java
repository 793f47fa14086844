// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.RegionHandle;

/** Encodes and decodes a value of the data type HLAregionHandle. */
public interface HLAregionHandle extends DataElement {
    RegionHandle getValue();

    HLAregionHandle setValue(RegionHandle value);

    HLAregionHandle decode(ByteWrapper source) throws DecoderException;

    HLAregionHandle decode(byte[] source) throws DecoderException;
}
