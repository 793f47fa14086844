// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAASCIIchar. */
public interface HLAASCIIchar extends DataElement {
    byte getValue();

    void setValue(byte value);
}
