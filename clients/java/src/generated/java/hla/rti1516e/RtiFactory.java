// `clients/generate` writes this file. Change clients/generator/java instead.
package hla.rti1516e;

import hla.rti1516e.encoding.EncoderFactory;
import hla.rti1516e.exceptions.*;

/** An RTI's entry point. {@link RtiFactoryFactory} gives one. */
public interface RtiFactory {
    /** Makes an ambassador that is not yet connected. */
    RTIambassador getRtiAmbassador() throws RTIinternalError;

    EncoderFactory getEncoderFactory() throws RTIinternalError;

    String rtiName();

    String rtiVersion();
}
