# Puts libwshla beside the C++ libraries, and defines the target wshla::wshla.
set(file ${CMAKE_SHARED_LIBRARY_PREFIX}wshla${CMAKE_SHARED_LIBRARY_SUFFIX})
set(copy "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${file}")

if(WSHLA_LIBRARY)
    set(built "${WSHLA_LIBRARY}")
    set(build "")
else()
    find_program(WSHLA_CARGO cargo REQUIRED)
    set(WSHLA_CARGO_TARGET_DIR "${WSHLA_ROOT}/target" CACHE PATH "Where cargo builds libwshla")
    set(built "${WSHLA_CARGO_TARGET_DIR}/release/${file}")
    set(build COMMAND "${WSHLA_CARGO}" build --release --locked --package wshla-ffi
        --target-dir "${WSHLA_CARGO_TARGET_DIR}")
endif()

add_custom_target(c-library ALL ${build}
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}" "${copy}"
    BYPRODUCTS "${copy}"
    WORKING_DIRECTORY "${WSHLA_ROOT}"
    VERBATIM)

add_library(wshla::wshla SHARED IMPORTED)
add_dependencies(wshla::wshla c-library)
set_target_properties(wshla::wshla PROPERTIES
    IMPORTED_LOCATION "${copy}"
    IMPORTED_NO_SONAME ON
    INTERFACE_INCLUDE_DIRECTORIES "${WSHLA_ROOT}/crates/ffi/include")

install(FILES "${copy}" DESTINATION lib)
install(FILES "${WSHLA_ROOT}/crates/ffi/include/wshla.h" DESTINATION include)
