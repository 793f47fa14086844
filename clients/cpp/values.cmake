# The sources and tests of VariableLengthData, logical time, the encoders and HLA 4's credentials.
set(WSHLA_VALUE_SOURCES_2010
    src/encoding/basic_elements.cpp
    src/encoding/bytes.cpp
    src/encoding/element.cpp
    src/encoding/formats.cpp
    src/encoding/opaque_data.cpp
    src/encoding/part.cpp
    src/encoding/sequences.cpp
    src/encoding/variant_records.cpp
    src/time/interfaces.cpp
    src/time/standard_time.cpp
    src/values/variable_length_data.cpp
)
set(WSHLA_VALUE_SOURCES_2025 ${WSHLA_VALUE_SOURCES_2010} src/auth/auth.cpp src/encoding/time_elements.cpp)
set(WSHLA_FEDTIME_SOURCES src/time/fedtime.cpp)
set(WSHLA_VALUE_TESTS
    tests/values/basic_elements.cpp
    tests/values/containers.cpp
    tests/values/hla4.cpp
    tests/values/long_integers.cpp
    tests/values/time.cpp
    tests/values/variable_length_data.cpp
    tests/values/vectors.cpp
)
# This file defines a macro before it includes the API.
set_source_files_properties(tests/values/long_integers.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
