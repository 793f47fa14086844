// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.*;
import hla.rti1516_2025.exceptions.*;

final class MessageRetractionHandleElement
        extends RtiValue<HLAmessageRetractionHandle, MessageRetractionHandle>
        implements HLAmessageRetractionHandle {
    MessageRetractionHandleElement(RTIambassador rti) {
        this(rti, null);
    }

    MessageRetractionHandleElement(RTIambassador rti, MessageRetractionHandle value) {
        super(rti, 0, value);
    }

    @Override
    int lengthOf(MessageRetractionHandle given) {
        return given.encodedLength();
    }

    @Override
    void encodeValue(MessageRetractionHandle given, byte[] target, int start) throws RTIexception {
        given.encode(target, start);
    }

    @Override
    MessageRetractionHandle decodeValue(RTIambassador rti, byte[] source) throws RTIexception {
        return rti.getMessageRetractionHandleFactory().decode(source, 0);
    }
}
