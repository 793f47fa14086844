// clients/generate writes this file from clients/generator/java_values.
package wshla.rti1516_2025.encoding;

import hla.rti1516_2025.encoding.ByteWrapper;
import hla.rti1516_2025.encoding.DataElement;
import hla.rti1516_2025.encoding.DecoderException;
import hla.rti1516_2025.encoding.EncoderException;
import hla.rti1516_2025.encoding.HLAextendableVariantRecord;
import java.nio.ByteBuffer;

/** The alternative has a length before it, so a receiver can skip one that it does not know. */
final class ExtendableVariantRecordElement<T extends DataElement>
        extends Variant<HLAextendableVariantRecord<T>, T> implements HLAextendableVariantRecord<T> {
    /** The discriminant last decoded, if this element or the sender lacked its alternative. Otherwise null. */
    private ByteBuffer skippedKey;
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
        return skippedKey != null && skippedKey.equals(key(getDiscriminant()));
    }

    @Override
    DataElement chosen() {
        return isSkipped() ? null : super.chosen();
    }

    @Override
    public int getOctetBoundary() {
        return Parts.MAX_BOUNDARY;
    }

    private int alternativeLength(DataElement alternative) {
        if (alternative != null) {
            return alternative.getEncodedLength();
        }
        return isSkipped() ? skipped.length : 0;
    }

    @Override
    public int getEncodedLength() {
        int header = Parts.roundUp(required(getDiscriminant()).getEncodedLength(), COUNT) + COUNT;
        return Math.addExact(Parts.roundUp(header, Parts.MAX_BOUNDARY), alternativeLength(chosen()));
    }

    @Override
    void write(ByteWrapper target) {
        DataElement alternative = chosen();
        Parts.write(target, getDiscriminant());
        Parts.pad(target, COUNT);
        target.putInt(alternativeLength(alternative));
        Parts.pad(target, Parts.MAX_BOUNDARY);
        if (alternative != null) {
            Parts.write(target, alternative);
        } else if (isSkipped()) {
            target.put(skipped);
        }
    }

    @Override
    void read(ByteWrapper source) throws DecoderException {
        skippedKey = null;
        readDiscriminant(source);
        Parts.skipPadding(source, COUNT);
        int length = readCount(source, 1);
        Parts.skipPadding(source, Parts.MAX_BOUNDARY);
        ByteWrapper content = source.slice(length);
        source.advance(length);
        DataElement alternative = chosen();
        if (alternative != null) {
            try {
                Parts.read(content, alternative);
                return;
            } catch (DecoderException e) {
                // A sender that lacks the alternative gives it no bytes.
                if (length != 0) {
                    throw e;
                }
            }
        }
        skippedKey = key(getDiscriminant());
        skipped = new byte[length];
        content.get(skipped);
    }
}
