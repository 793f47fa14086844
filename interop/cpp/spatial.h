// The RPR FOM's SpatialVariantStruct for the algorithm DRM_FPW, on the library's encoders. Its plain form is the
// location, IsFrozen, the orientation and the velocity in one list.
#pragma once

#include "notation.h"

Literal encode_spatial(std::vector<Plain> const& plain);
Literal decode_spatial(std::string const& bytes);
