// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;

/** Holds a federate's or a vendor's own DataElement as a part of a record or an array. It need not align itself. */
final class ForeignElement extends Element<DataElement> {
    /** Federates also extend Portico's classes. */
    private static final ClassValue<Boolean> IS_PORTICO = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return type != Object.class && (type.getName().startsWith("org.portico.") || get(type.getSuperclass()));
        }
    };

    private final DataElement element;
    private final boolean isPortico;

    private ForeignElement(DataElement element) {
        this.element = element;
        isPortico = IS_PORTICO.get(element.getClass());
    }

    /** The element itself if it is wshla's, or null if it is null. */
    static Element<?> wrap(DataElement element) {
        return element == null || element instanceof Element ? (Element<?>) element : new ForeignElement(element);
    }

    @Override
    DataElement unwrap() {
        return element;
    }

    /** Portico's strings, records and arrays report a length as their boundary, so theirs is worked out here. */
    @Override
    public int getOctetBoundary() {
        int reported = Integer.highestOneBit(Math.max(1, Math.min(MAX_BOUNDARY, element.getOctetBoundary())));
        if (!isPortico) {
            return reported;
        }
        if (element instanceof HLAASCIIstring || element instanceof HLAunicodeString
                || element instanceof HLAopaqueData) {
            return COUNT;
        }
        if (!(element instanceof Iterable)) {
            return reported;
        }
        int boundary = element instanceof HLAvariableArray ? COUNT : 1;
        for (Object part : (Iterable<?>) element) {
            boundary = Math.max(boundary, wrap((DataElement) part).getOctetBoundary());
        }
        return boundary;
    }

    @Override
    public int getEncodedLength() {
        return element.getEncodedLength();
    }

    @Override
    public byte[] toByteArray() {
        return element.toByteArray();
    }

    @Override
    void write(ByteWrapper target) {
        element.encode(target);
    }

    @Override
    void read(ByteWrapper source) throws DecoderException {
        element.decode(source);
    }

    @Override
    Object content() {
        return element;
    }

    @Override
    String name() {
        return element.getClass().getName();
    }
}
