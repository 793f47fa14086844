// `clients/generate` writes this file. Change clients/generator/java_values instead.
package hla.rti1516_2025.encoding;

import java.util.Iterator;

/** Encodes and decodes a value of the data type HLAfixedRecord. */
public interface HLAfixedRecord extends DataElement, Iterable<DataElement> {
    void add(DataElement field);

    int size();

    DataElement get(int index);

    Iterator<DataElement> iterator();

    HLAfixedRecord decode(ByteWrapper source) throws DecoderException;

    HLAfixedRecord decode(byte[] source) throws DecoderException;
}
