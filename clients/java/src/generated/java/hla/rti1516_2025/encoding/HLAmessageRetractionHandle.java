// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.*;

/** Encodes and decodes a value of the data type HLAmessageRetractionHandle. */
public interface HLAmessageRetractionHandle extends DataElement {
    MessageRetractionHandle getValue();

    HLAmessageRetractionHandle setValue(MessageRetractionHandle value);

    HLAmessageRetractionHandle decode(ByteWrapper source) throws DecoderException;

    HLAmessageRetractionHandle decode(byte[] source) throws DecoderException;
}
