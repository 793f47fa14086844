// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAASCIIstring. */
public interface HLAASCIIstring extends DataElement {
    String getValue();

    void setValue(String value);
}
