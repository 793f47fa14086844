# Defines wshla::rti1516e and wshla::rti1516_2025, which bring their time libraries, and wshla::wshla for C.
if(NOT TARGET wshla::wshla)
    get_filename_component(_wshla_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
    add_library(wshla::wshla SHARED IMPORTED)
    set_target_properties(wshla::wshla PROPERTIES
        IMPORTED_LOCATION "${_wshla_prefix}/lib/libwshla${CMAKE_SHARED_LIBRARY_SUFFIX}"
        IMPORTED_NO_SONAME ON
        INTERFACE_INCLUDE_DIRECTORIES "${_wshla_prefix}/include")
    unset(_wshla_prefix)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/wshla-targets.cmake")
