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
    tests/values/aliases.cpp
    tests/values/basic_elements.cpp
    tests/values/containers.cpp
    tests/values/hla4.cpp
    tests/values/time.cpp
    tests/values/variable_length_data.cpp
    tests/values/vectors.cpp
)
set_source_files_properties(tests/values/aliases.cpp PROPERTIES
    SKIP_PRECOMPILE_HEADERS ON
    COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU>:-fabi-version=10;-fnew-inheriting-ctors>")

# A program may link only the time library, so that must load the RTI's library, which in turn loads it. CMake refuses
# the cycle. So the time library is linked with an empty library that has the other's soname, and is not installed.
function(wshla_make_fedtime_load_rti suffix)
    set(placeholder rti${suffix}-placeholder)
    file(CONFIGURE OUTPUT empty.cpp CONTENT "")
    add_library(${placeholder} MODULE "${PROJECT_BINARY_DIR}/empty.cpp")
    set_target_properties(${placeholder} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
    target_link_options(${placeholder} PRIVATE LINKER:-soname,librti${suffix}.so.1)
    add_dependencies(fedtime${suffix} ${placeholder})
    target_link_options(fedtime${suffix} PRIVATE LINKER:--no-as-needed,$<TARGET_FILE:${placeholder}>)

    add_test(NAME fedtime${suffix}-loads-alone COMMAND ldd -r $<TARGET_FILE:fedtime${suffix}>)
    set_tests_properties(fedtime${suffix}-loads-alone PROPERTIES FAIL_REGULAR_EXPRESSION "undefined symbol|not found")
endfunction()

# The libraries are defined after this file has been read.
cmake_language(DEFER CALL wshla_make_fedtime_load_rti 1516e)
cmake_language(DEFER CALL wshla_make_fedtime_load_rti 1516_2025)
