// clients/generate writes this file from clients/generator/java_values.
package hla.rti1516_2025.encoding;

import hla.rti1516_2025.MessageRetractionHandle;

/** Encodes and decodes a value of the data type HLAmessageRetractionHandle. */
public interface HLAmessageRetractionHandle extends DataElement {
    MessageRetractionHandle getValue();

    HLAmessageRetractionHandle setValue(MessageRetractionHandle value);

    HLAmessageRetractionHandle decode(ByteWrapper source) throws DecoderException;

    HLAmessageRetractionHandle decode(byte[] source) throws DecoderException;
}
