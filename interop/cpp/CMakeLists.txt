# The driver for each edition and the federate of load/distance.py, built on an installed wshla as a user's program is.
cmake_minimum_required(VERSION 3.20)
project(driver LANGUAGES CXX)
find_package(wshla REQUIRED)
find_package(Threads REQUIRED)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

function(add_driver edition library)
    add_executable(driver-${edition} driver.cpp notation.cpp services.cpp spatial.cpp translator.cpp)
    target_compile_definitions(driver-${edition} PRIVATE EDITION=${edition})
    target_compile_options(driver-${edition} PRIVATE -Wall -Wextra -Werror)
    target_link_libraries(driver-${edition} PRIVATE wshla::${library} Threads::Threads)
endfunction()

add_driver(2010 rti1516e)
add_driver(2025 rti1516_2025)

add_executable(entities entities.cpp)
target_compile_options(entities PRIVATE -Wall -Wextra -Werror)
target_link_libraries(entities PRIVATE wshla::rti1516e)
