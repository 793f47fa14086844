// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Encodes and decodes a value of the data type HLAextendableVariantRecord. */
public interface HLAextendableVariantRecord<T extends DataElement> extends DataElement {
    HLAextendableVariantRecord<T> setVariant(T discriminant, DataElement alternative);

    HLAextendableVariantRecord<T> setDiscriminant(T discriminant);

    T getDiscriminant();

    DataElement getValue() throws EncoderException;

    boolean equals(Object other);

    HLAextendableVariantRecord<T> decode(ByteWrapper source) throws DecoderException;

    HLAextendableVariantRecord<T> decode(byte[] source) throws DecoderException;
}
