# Installs symbolic links under the names that other RTIs use. The loader sees that they are one file, so a process has
# one copy of each library whichever names it asks for.
set(links "${PROJECT_BINARY_DIR}/links")

function(wshla_link name target)
    get_filename_component(folder "${links}/${name}" DIRECTORY)
    file(MAKE_DIRECTORY "${folder}")
    file(CREATE_LINK "${target}" "${links}/${name}" SYMBOLIC)
endfunction()

foreach(library rti fedtime)
    set(file lib${library}1516e.so.1)
    # MAK, Pitch and Portico, and Portico's debug build.
    foreach(name lib${library}1516e64.so lib${library}1516e64d.so)
        wshla_link(lib/${name} ${file})
    endforeach()
    # Pitch and Portico name a folder for the compiler. $ORIGIN is then that folder, so the dependencies are there too.
    foreach(folder gcc73_64 gcc11)
        foreach(name lib${library}1516e64.so lib${library}1516e64d.so ${file})
            wshla_link(lib/${folder}/${name} ../${file})
        endforeach()
        wshla_link(lib/${folder}/libwshla.so ../libwshla.so)
    endforeach()
    # Pitch's HLA 4.
    wshla_link(lib/lib${library}1516_2025gcc7.so lib${library}1516_2025.so.1)
endforeach()

# CERTI.
foreach(suffix so so.1)
    wshla_link(lib/libRTI1516e.${suffix} librti1516e.so.1)
    wshla_link(lib/libFedTime1516e.${suffix} libfedtime1516e.so.1)
endforeach()

# Pitch's, OpenRTI's and Portico's header folders.
wshla_link(api/cpp/HLA_1516-2010 ../../include/HLA1516E)
wshla_link(api/cpp/HLA_1516-2025 ../../include/HLA1516_2025)
wshla_link(include/rti1516e HLA1516E)
wshla_link(include/ieee1516e HLA1516E)

install(DIRECTORY "${links}/" DESTINATION .)
