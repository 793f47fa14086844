// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAboolean. */
public interface HLAboolean extends DataElement {
    boolean getValue();

    void setValue(boolean value);
}
