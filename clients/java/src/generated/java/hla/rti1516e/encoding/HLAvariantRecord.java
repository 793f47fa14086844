// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAvariantRecord. */
public interface HLAvariantRecord<T extends DataElement> extends DataElement {
    void setVariant(T discriminant, DataElement alternative);

    void setDiscriminant(T discriminant);

    T getDiscriminant();

    DataElement getValue();
}
