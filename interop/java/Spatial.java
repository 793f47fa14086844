import java.util.ArrayList;
import java.util.List;

/**
 * The RPR FOM's SpatialVariantStruct for the algorithm DRM_FPW, on the encoders of either edition. Its plain form is
 * the location, IsFrozen, the orientation and the velocity in one list.
 */
final class Spatial {
    private static final byte DRM_FPW = 2;

    private final Object factory;
    /** The basic elements, in the order of the plain form. */
    private final List<Object> fields = new ArrayList<>();
    private final Object variant;

    Spatial(Object factory) throws Exception {
        this.factory = factory;
        Object record = create("HLAfixedRecord");
        Reflection.invoke(record, "add", vector("HLAfloat64BE"));
        Reflection.invoke(record, "add", field("HLAoctet"));
        Reflection.invoke(record, "add", vector("HLAfloat32BE"));
        Reflection.invoke(record, "add", vector("HLAfloat32BE"));
        variant = create("HLAvariantRecord", create("HLAoctet", DRM_FPW));
        Reflection.invoke(variant, "setVariant", create("HLAoctet", DRM_FPW), record);
    }

    private Object create(String type, Object... arguments) throws Exception {
        return Reflection.invoke(factory, "create" + type, arguments);
    }

    private Object field(String type) throws Exception {
        Object field = create(type);
        fields.add(field);
        return field;
    }

    private Object vector(String type) throws Exception {
        Object vector = create("HLAfixedRecord");
        for (int axis = 0; axis < 3; axis++) {
            Reflection.invoke(vector, "add", field(type));
        }
        return vector;
    }

    Object encode(List<?> plain) throws Exception {
        for (int index = 0; index < fields.size(); index++) {
            Object value = plain.get(index);
            if (value instanceof Boolean isFrozen) {
                value = (byte) (isFrozen ? 1 : 0);
            } else if (index > 3) {
                value = ((Double) value).floatValue();
            }
            Reflection.invoke(fields.get(index), "setValue", value);
        }
        return Reflection.invoke(variant, "toByteArray");
    }

    List<Object> decode(byte[] bytes) throws Exception {
        Reflection.invoke(variant, "decode", bytes);
        List<Object> plain = new ArrayList<>();
        for (Object field : fields) {
            Object value = Reflection.invoke(field, "getValue");
            plain.add(value instanceof Byte isFrozen ? (Object) (isFrozen == 1) : value);
        }
        return plain;
    }
}
