// `clients/generate` writes this file. Change clients/generator/java instead.
package wshla.rti1516e;

import hla.rti1516e.*;
import hla.rti1516e.encoding.EncoderFactory;
import java.util.Objects;
import wshla.Refusal;
import wshla.Session;

/** wshla's entry point for this edition. */
public final class Factory implements RtiFactory {
    /** Throws the standard's exception for a refusal. See {@link Refusal#throwFrom}. */
    static RuntimeException raise(Refusal refusal) {
        return refusal.throwFrom("hla.rti1516e.exceptions");
    }

    @Override
    public RTIambassador getRtiAmbassador() {
        try {
            return new Ambassador(new Session(2010));
        } catch (Refusal refusal) {
            throw raise(refusal);
        }
    }

    @Override
    public EncoderFactory getEncoderFactory() {
        return new wshla.rti1516e.encoding.Encoders();
    }

    @Override
    public String rtiName() {
        return "wshla";
    }

    @Override
    public String rtiVersion() {
        return Objects.requireNonNullElse(getClass().getPackage().getImplementationVersion(), "unknown");
    }
}
