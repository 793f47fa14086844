// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.*;

/** Encodes and decodes a value of the data type HLAregionHandle. */
public interface HLAregionHandle extends DataElement {
    RegionHandle getValue();

    HLAregionHandle setValue(RegionHandle value);

    HLAregionHandle decode(ByteWrapper source) throws DecoderException;

    HLAregionHandle decode(byte[] source) throws DecoderException;
}
