// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516e.encoding;

import java.util.Iterator;

/** Encodes and decodes a value of the data type HLAfixedRecord. */
public interface HLAfixedRecord extends DataElement, Iterable<DataElement> {
    void add(DataElement field);

    int size();

    DataElement get(int index);

    Iterator<DataElement> iterator();
}
