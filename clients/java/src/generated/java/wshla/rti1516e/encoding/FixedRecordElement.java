// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;

final class FixedRecordElement extends Sequence<HLAfixedRecord, DataElement> implements HLAfixedRecord {
    @Override
    public void add(DataElement field) {
        append(field);
    }
}
