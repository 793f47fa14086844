// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.*;

/** The alternative has a length before it, so a receiver can skip one that it does not know. */
final class ExtendableVariantRecordElement<T extends DataElement>
        extends Variant<HLAextendableVariantRecord<T>, T> implements HLAextendableVariantRecord<T> {
    /** The discriminant last decoded, if this element or the sender lacked its alternative. Otherwise null. */
    private Object skippedKey;
    /** The bytes that came in place of that alternative, kept so that the value can be sent on unchanged. */
    private byte[] skipped;

    ExtendableVariantRecordElement(T discriminant) {
        super(discriminant);
    }

    @Override
    public HLAextendableVariantRecord<T> setVariant(T choice, DataElement alternative) {
        if (key(choice).equals(skippedKey)) {
            skippedKey = null;
        }
        return super.setVariant(choice, alternative);
    }

    @Override
    public HLAextendableVariantRecord<T> setDiscriminant(T choice) {
        skippedKey = null;
        return super.setDiscriminant(choice);
    }

    @Override
    public DataElement getValue() {
        DataElement alternative = super.getValue();
        if (alternative == null && super.chosen() != null) {
            throw new EncoderException("the sender gave no alternative for " + getDiscriminant());
        }
        return alternative;
    }

    private boolean isSkipped() {
        return skippedKey != null && skippedKey.equals(key(discriminant()));
    }

    @Override
    Element<?> chosen() {
        return isSkipped() ? null : super.chosen();
    }

    @Override
    public int getOctetBoundary() {
        return MAX_BOUNDARY;
    }

    private int alternativeLength(Element<?> alternative) {
        if (alternative != null) {
            return alternative.getEncodedLength();
        }
        return isSkipped() ? skipped.length : 0;
    }

    @Override
    public int getEncodedLength() {
        int header = Padding.roundUp(discriminant().getEncodedLength(), COUNT) + COUNT;
        return Math.addExact(Padding.roundUp(header, MAX_BOUNDARY), alternativeLength(chosen()));
    }

    @Override
    void write(ByteWrapper target) {
        Element<?> alternative = chosen();
        discriminant().write(target);
        Padding.write(target, COUNT);
        target.putInt(alternativeLength(alternative));
        Padding.write(target, MAX_BOUNDARY);
        if (alternative != null) {
            alternative.write(target);
        } else if (isSkipped()) {
            target.put(skipped);
        }
    }

    @Override
    void read(ByteWrapper source) throws DecoderException {
        skippedKey = null;
        readDiscriminant(source);
        Padding.skip(source, COUNT);
        int length = readCount(source, 1);
        Padding.skip(source, MAX_BOUNDARY);
        ByteWrapper content = source.slice(length);
        source.advance(length);
        Element<?> alternative = chosen();
        if (alternative != null) {
            try {
                alternative.decode(content);
                return;
            } catch (DecoderException e) {
                // A sender that lacks the alternative gives it no bytes.
                if (length != 0) {
                    throw e;
                }
            }
        }
        skippedKey = key(discriminant());
        skipped = new byte[length];
        content.get(skipped);
    }
}
