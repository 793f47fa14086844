package wshla;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import hla.rti1516_2025.*;
import hla.rti1516_2025.encoding.*;
import hla.rti1516_2025.time.*;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** HLA 4's elements for handles and times, which need an RTI. */
class MomElementsTest extends Federation {
    private final Map<AttributeHandle, byte[]> reflected = new HashMap<>();
    private RTIambassador rti;
    private EncoderFactory encoders;
    private FederateHandle federate;
    private HLAfloat64TimeFactory times;

    @BeforeEach
    void connect() throws Exception {
        RtiFactory factory = RtiFactoryFactory.getRtiFactory();
        encoders = factory.getEncoderFactory();
        rti = factory.getRtiAmbassador();
        rti.connect(new NullFederateAmbassador() {
            @Override
            public void reflectAttributeValues(ObjectInstanceHandle object, AttributeHandleValueMap values, byte[] tag,
                    TransportationTypeHandle transportation, FederateHandle producer, RegionHandleSet regions) {
                reflected.putAll(values);
            }
        }, CallbackModel.HLA_EVOKED, RtiConfiguration.createConfiguration().withAdditionalSettings(settings));
        rti.createFederationExecution(federation, Path.of(Member.FOM.toURI()).toString());
        federate = rti.joinFederationExecution("member", federation);
        times = (HLAfloat64TimeFactory) rti.getTimeFactory();
    }

    @AfterEach
    void resign() throws Exception {
        rti.resignFederationExecution(ResignAction.NO_ACTION);
        rti.disconnect();
    }

    /** The bytes of an attribute of this federate's MOM object. */
    private byte[] momValue(String name) throws Exception {
        ObjectClassHandle mom = rti.getObjectClassHandle("HLAmanager.HLAfederate");
        AttributeHandle attribute = rti.getAttributeHandle(mom, name);
        AttributeHandleSet wanted = attributeSet(attribute);
        rti.subscribeObjectClassAttributes(mom, wanted);
        rti.requestAttributeValueUpdate(mom, wanted, null);
        while (!reflected.containsKey(attribute) && !Thread.currentThread().isInterrupted()) {
            rti.evokeCallback(1);
        }
        return reflected.get(attribute);
    }

    @Test
    void aHandlesElementHasTheBytesOfTheMom() throws Exception {
        byte[] bytes = momValue("HLAfederateHandle");
        assertEquals(federate, encoders.createHLAfederateHandle(rti).decode(bytes).getValue());
        assertArrayEquals(bytes, encoders.createHLAfederateHandle(rti, federate).toByteArray());
    }

    @Test
    void aTimesElementHasTheBytesOfTheMom() throws Exception {
        rti.enableTimeRegulation(times.makeInterval(2.5));
        byte[] bytes = momValue("HLAlookahead");
        HLAlogicalTimeInterval<HLAfloat64Time, HLAfloat64Interval> element = encoders.createHLAlogicalTimeInterval(rti);
        assertEquals(times.makeInterval(2.5), element.decode(bytes).getValue());
        assertArrayEquals(bytes, element.toByteArray());
    }

    @Test
    void handlesAndTimesSurviveAsFieldsOfARecord() throws Exception {
        ObjectClassHandle thing = rti.getObjectClassHandle("Thing");
        rti.publishObjectClassAttributes(thing, attributeSet(rti.getAttributeHandle(thing, "Data")));
        InteractionClassHandle note = rti.getInteractionClassHandle("Note");
        HLAfixedRecord sent = record(encoders.createHLAoctet(),
                encoders.createHLAobjectInstanceHandle(rti, rti.registerObjectInstance(thing)),
                encoders.createHLAlogicalTime(rti, times.makeTime(3)),
                encoders.createHLAobjectClassHandle(rti, thing),
                encoders.createHLAparameterHandle(rti, rti.getParameterHandle(note, "Text")),
                encoders.createHLAtransportationTypeHandle(rti, rti.getTransportationTypeHandle("HLAbestEffort")));
        HLAfixedRecord received = record(encoders.createHLAoctet(), encoders.createHLAobjectInstanceHandle(rti),
                encoders.createHLAlogicalTime(rti), encoders.createHLAobjectClassHandle(rti),
                encoders.createHLAparameterHandle(rti), encoders.createHLAtransportationTypeHandle(rti));
        assertEquals(sent, received.decode(sent.toByteArray()));
    }

    @Test
    void anElementWithNoValueOrTheWrongLengthIsRefused() {
        assertEquals("HLAfederateHandle has no value",
                assertThrows(EncoderException.class, encoders.createHLAfederateHandle(rti)::toByteArray).getMessage());
        byte[] nine = encoders.createHLAopaqueData(new byte[9]).toByteArray();
        assertEquals("HLAlogicalTime has 9 bytes, but needs 8", assertThrows(DecoderException.class,
                () -> encoders.createHLAlogicalTime(rti).decode(nine)).getMessage());
        assertThrows(DecoderException.class, () -> encoders.createHLAlogicalTime(rti).decode(new byte[4]));
    }

    private AttributeHandleSet attributeSet(AttributeHandle attribute) throws Exception {
        AttributeHandleSet set = rti.getAttributeHandleSetFactory().create();
        set.add(attribute);
        return set;
    }

    private HLAfixedRecord record(DataElement... fields) {
        HLAfixedRecord record = encoders.createHLAfixedRecord();
        for (DataElement field : fields) {
            record.add(field);
        }
        return record;
    }
}
