# Builds and installs the C library, both editions of the C++ API, and the adapter. See docs/cpp.md.
cmake_minimum_required(VERSION 3.20)

get_filename_component(WSHLA_ROOT "${CMAKE_CURRENT_SOURCE_DIR}/../.." ABSOLUTE)
file(STRINGS "${WSHLA_ROOT}/Cargo.toml" version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(wshla VERSION ${version} LANGUAGES CXX)

set(WSHLA_LIBRARY "" CACHE FILEPATH "A ready libwshla. Without it, cargo builds one.")
set(WSHLA_SERVER "" CACHE FILEPATH "A wshla binary. With it, the tests are built.")
option(WSHLA_OLD_STRING_ABI "For programs built with _GLIBCXX_USE_CXX11_ABI=0" OFF)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
add_compile_options(-Wall -Wextra)

# Programs must be compiled with the same definitions, so the package files pass them on.
set(WSHLA_DEFINITIONS "")
if(WSHLA_OLD_STRING_ABI)
    list(APPEND WSHLA_DEFINITIONS _GLIBCXX_USE_CXX11_ABI=0)
endif()

include(cmake/c-library.cmake)
include(values.cmake)

set(WSHLA_SOURCES
    src/ambassador.cpp
    src/conversions/text.cpp
    src/delivery.cpp
    src/exceptions.cpp
    src/handles.cpp
    src/overloads.cpp
    src/range_bounds.cpp
    src/records.cpp
    src/status.cpp
    src/times.cpp
)

# Gives a target what it needs to compile the sources that the editions share.
function(wshla_use_edition target year suffix)
    target_compile_definitions(${target} PRIVATE WSHLA_EDITION=${year} WSHLA_NAMESPACE=rti${suffix})
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/generated/${year}")
endfunction()

function(wshla_add_edition year suffix folder)
    add_library(rti${suffix} SHARED ${WSHLA_SOURCES} ${WSHLA_VALUE_SOURCES_${year}}
        generated/${year}/callbacks.cpp generated/${year}/default_callbacks.cpp)
    # src/overloads.cpp compares these methods' addresses with those in a program's vtables. A program that is not
    # position-independent has its own address for each, so the loader must put that in the library's vtable too.
    set_source_files_properties(generated/${year}/default_callbacks.cpp PROPERTIES
        COMPILE_OPTIONS "-fsemantic-interposition;-fno-lto")
    add_library(fedtime${suffix} SHARED ${WSHLA_FEDTIME_SOURCES})
    # The two call each other. The time library is the dependency, so that a user's own can take its place.
    target_link_libraries(rti${suffix} PUBLIC fedtime${suffix} PRIVATE wshla::wshla)
    target_compile_definitions(rti${suffix} PRIVATE WSHLA_VERSION="${PROJECT_VERSION}")

    foreach(target rti${suffix} fedtime${suffix})
        wshla_use_edition(${target} ${year} ${suffix})
        target_compile_definitions(${target} PUBLIC ${WSHLA_DEFINITIONS})
        target_include_directories(${target} PUBLIC
            "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/${folder}>" "$<INSTALL_INTERFACE:include/${folder}>")
        # Handles and byte strings have no inline functions. These options let the library inline them for itself.
        target_compile_options(${target} PRIVATE -fno-semantic-interposition -fno-plt)
        set_target_properties(${target} PROPERTIES
            INTERPROCEDURAL_OPTIMIZATION_RELEASE ON
            CXX_VISIBILITY_PRESET hidden
            SOVERSION 1
            INSTALL_RPATH "$ORIGIN"
            BUILD_WITH_INSTALL_RPATH ON)
        install(TARGETS ${target} EXPORT wshla DESTINATION lib)
    endforeach()
    install(DIRECTORY include/${folder} DESTINATION include)
endfunction()

wshla_add_edition(2010 1516e HLA1516E)
wshla_add_edition(2025 1516_2025 HLA1516_2025)

include(adapter/adapter.cmake)
include(cmake/vendor-names.cmake)
include(cmake/package-files.cmake)

if(WSHLA_SERVER)
    enable_testing()
    include(tests/tests.cmake)
endif()
