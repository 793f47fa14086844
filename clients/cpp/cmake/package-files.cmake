# Installs the files that CMake's find_package and pkg-config read. They hold no absolute path.
include(CMakePackageConfigHelpers)

write_basic_package_version_file(wshla-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT wshla NAMESPACE wshla:: FILE wshla-targets.cmake DESTINATION lib/cmake/wshla)
install(FILES cmake/wshla-config.cmake "${PROJECT_BINARY_DIR}/wshla-config-version.cmake" DESTINATION lib/cmake/wshla)

function(wshla_pkg_config name description libraries flags)
    configure_file(cmake/library.pc.in pkgconfig/${name}.pc @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/pkgconfig/${name}.pc" DESTINATION lib/pkgconfig)
endfunction()

function(wshla_pkg_config_edition suffix folder)
    list(TRANSFORM WSHLA_DEFINITIONS PREPEND " -D")
    string(JOIN "" flags "-I\${includedir}/${folder}" ${WSHLA_DEFINITIONS})
    # OpenRTI installs all three names.
    foreach(name rti${suffix} fedtime${suffix} hla-rti${suffix})
        wshla_pkg_config(${name} "wshla's C++ API rti${suffix}" "-lrti${suffix} -lfedtime${suffix}" "${flags}")
    endforeach()
endfunction()

wshla_pkg_config(wshla "wshla's C API" -lwshla "-I\${includedir}")
wshla_pkg_config_edition(1516e HLA1516E)
wshla_pkg_config_edition(1516_2025 HLA1516_2025)
