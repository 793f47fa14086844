// `clients/generate` writes this file. Change clients/generator/java_values instead.
package wshla.rti1516e.encoding;

import hla.rti1516e.encoding.*;

/** The alternative starts at the largest boundary of them all. A discriminant with none stands alone, unpadded. */
final class VariantRecordElement<T extends DataElement> extends Variant<HLAvariantRecord<T>, T>
        implements HLAvariantRecord<T> {
    VariantRecordElement(T discriminant) {
        super(discriminant);
    }

    @Override
    public int getOctetBoundary() {
        return Math.max(discriminantBoundary(), partsBoundary());
    }

    @Override
    public int getEncodedLength() {
        Element<?> alternative = chosen();
        int length = discriminant().getEncodedLength();
        return alternative == null ? length : alternative.endAfter(Padding.roundUp(length, partsBoundary()));
    }

    @Override
    void write(ByteWrapper target) {
        Element<?> alternative = chosen();
        discriminant().write(target);
        if (alternative != null) {
            Padding.write(target, partsBoundary());
            alternative.writeAligned(target);
        }
    }

    @Override
    void read(ByteWrapper source) throws DecoderException {
        readDiscriminant(source);
        Element<?> alternative = chosen();
        if (alternative != null) {
            Padding.skip(source, partsBoundary());
            alternative.readAligned(source);
        } else if (!isListed()) {
            // The sender may have an alternative for it, whose bytes would be taken for the next field.
            throw new DecoderException("HLAvariantRecord has no alternative for " + getDiscriminant()
                    + "; if it needs none, call setVariant with null");
        }
    }
}
