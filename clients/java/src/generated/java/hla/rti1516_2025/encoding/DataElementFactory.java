// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

/** Makes the items of an array as it grows. */
public interface DataElementFactory<T extends DataElement> {
    T createElement(int index);
}
