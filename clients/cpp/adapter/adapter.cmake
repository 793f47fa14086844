# The adapter, with which `wshla serve --upstream-library` reaches another vendor's RTI. See docs/gateway.md.

# It is linked with no RTI, so the standard's functions stay undefined until it is loaded. range_bounds.cpp stands in
# for a class that CERTI lacks. A vendor's own definitions come first.
add_library(wshla-adapter-module MODULE
    adapter/handles.cpp
    adapter/times.cpp
    adapter/vendor.cpp
    generated/adapter/calls.cpp
    src/conversions/text.cpp
    src/range_bounds.cpp)
target_include_directories(wshla-adapter-module PRIVATE adapter generated/adapter include/HLA1516E)
wshla_use_edition(wshla-adapter-module 2010 1516e)
target_compile_definitions(wshla-adapter-module PRIVATE WSHLA_ADAPTER ${WSHLA_DEFINITIONS})
target_link_libraries(wshla-adapter-module PRIVATE wshla::wshla)
set_target_properties(wshla-adapter-module PROPERTIES
    OUTPUT_NAME wshla-adapter
    CXX_VISIBILITY_PRESET hidden
    INSTALL_RPATH "$ORIGIN"
    BUILD_WITH_INSTALL_RPATH ON)

add_executable(wshla-adapter adapter/loader.cpp)
add_dependencies(wshla-adapter wshla-adapter-module)
target_compile_definitions(wshla-adapter PRIVATE ${WSHLA_DEFINITIONS}
    WSHLA_ADAPTER_MODULE="$<TARGET_FILE_NAME:wshla-adapter-module>")
target_link_libraries(wshla-adapter PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(wshla-adapter PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/libexec")

install(TARGETS wshla-adapter-module DESTINATION lib)
install(TARGETS wshla-adapter DESTINATION libexec)
