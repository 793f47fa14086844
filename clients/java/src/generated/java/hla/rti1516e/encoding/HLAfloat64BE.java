// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

/** Encodes and decodes a value of the data type HLAfloat64BE. */
public interface HLAfloat64BE extends DataElement {
    double getValue();

    void setValue(double value);
}
