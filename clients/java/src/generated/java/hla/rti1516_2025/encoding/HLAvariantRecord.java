// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAvariantRecord. */
public interface HLAvariantRecord<T extends DataElement> extends DataElement {
    HLAvariantRecord<T> setVariant(T discriminant, DataElement alternative);

    HLAvariantRecord<T> setDiscriminant(T discriminant);

    T getDiscriminant();

    DataElement getValue() throws EncoderException;

    boolean equals(Object other);

    HLAvariantRecord<T> decode(ByteWrapper source) throws DecoderException;

    HLAvariantRecord<T> decode(byte[] source) throws DecoderException;
}
