// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

import java.io.Serializable;
import java.util.Objects;

/** A record of the standard. */
public final class RangeBounds implements Serializable {
    private static final long serialVersionUID = 1L;

    public final long lower;
    public final long upper;

    public RangeBounds(long lower, long upper) {
        this.lower = lower;
        this.upper = upper;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof RangeBounds && Objects.equals(lower, ((RangeBounds) other).lower)
                && Objects.equals(upper, ((RangeBounds) other).upper);
    }

    @Override
    public int hashCode() {
        return Objects.hash(lower, upper);
    }
}
