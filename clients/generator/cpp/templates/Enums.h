// The enumerations that services and callbacks use.
#pragma once

#include <RTI/SpecificConfig.h>

namespace $namespace {

$enumerations

} // namespace $namespace
