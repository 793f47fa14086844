#include "spatial.h"

#include "api.h"

#include <RTI/encoding/BasicDataElements.h>
#include <RTI/encoding/HLAfixedRecord.h>
#include <RTI/encoding/HLAvariantRecord.h>

#include <array>

namespace {

constexpr Octet drm_fpw = 2;

// The records point at the fields, so that decoding sets those.
struct Spatial {
    Spatial() {
        for (std::size_t axis = 0; axis < location.size(); axis++) {
            world.appendElementPointer(&location.at(axis));
            orientation.appendElementPointer(&motion.at(axis));
            velocity.appendElementPointer(&motion.at(3 + axis));
        }
        for (DataElement* field : std::initializer_list<DataElement*>{&world, &is_frozen, &orientation, &velocity}) {
            record.appendElementPointer(field);
        }
        variant.addVariantPointer(HLAoctet(drm_fpw), &record);
    }

    std::array<HLAfloat64BE, 3> location;
    HLAoctet is_frozen;
    std::array<HLAfloat32BE, 6> motion;
    HLAfixedRecord world;
    HLAfixedRecord orientation;
    HLAfixedRecord velocity;
    HLAfixedRecord record;
    HLAvariantRecord variant{HLAoctet()};
};

} // namespace

Literal encode_spatial(std::vector<Plain> const& plain) {
    Spatial spatial;
    std::size_t next = 0;
    for (HLAfloat64BE& metres : spatial.location) {
        metres.set(plain.at(next++).real);
    }
    spatial.is_frozen.set(plain.at(next++).flag ? 1 : 0);
    for (HLAfloat32BE& value : spatial.motion) {
        value.set(static_cast<float>(plain.at(next++).real));
    }
    spatial.variant.setDiscriminant(HLAoctet(drm_fpw));
    VariableLengthData const bytes = spatial.variant.encode();
    return bytes_literal(bytes.data(), bytes.size());
}

Literal decode_spatial(std::string const& bytes) {
    Spatial spatial;
    spatial.variant.decode(VariableLengthData(bytes.data(), bytes.size()));
    Literals plain;
    for (HLAfloat64BE const& metres : spatial.location) {
        plain.push_back(real_literal(metres.get()));
    }
    plain.push_back(flag_literal(spatial.is_frozen.get() == 1));
    for (HLAfloat32BE const& value : spatial.motion) {
        plain.push_back(real_literal(value.get()));
    }
    return tuple_literal(plain);
}
