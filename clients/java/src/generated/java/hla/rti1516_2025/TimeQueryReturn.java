// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516_2025;

import hla.rti1516_2025.time.*;
import java.io.Serializable;
import java.util.Objects;

/** A record of the standard. */
public final class TimeQueryReturn implements Serializable {
    private static final long serialVersionUID = 1L;

    public final boolean timeIsValid;
    public final LogicalTime<?, ?> time;

    public TimeQueryReturn(boolean timeIsValid, LogicalTime<?, ?> time) {
        this.timeIsValid = timeIsValid;
        this.time = time;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof TimeQueryReturn && Objects.equals(timeIsValid, ((TimeQueryReturn) other).timeIsValid)
                && Objects.equals(time, ((TimeQueryReturn) other).time);
    }

    @Override
    public int hashCode() {
        return Objects.hash(timeIsValid, time);
    }

    @Override
    public String toString() {
        return timeIsValid + " " + time;
    }
}
