// Calls the services of an RTI ambassador by name.
#pragma once

#include "translator.h"

// Among overloads, takes the one with as many parameters. Those that have a default value count too.
Literal call_service(Rti& rti, Translator& translator, std::wstring const& name, std::vector<Plain> const& arguments);
