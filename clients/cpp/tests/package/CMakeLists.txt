# A user's project, which finds the installed package.
cmake_minimum_required(VERSION 3.20)
project(federate LANGUAGES CXX)
find_package(wshla REQUIRED)

foreach(edition rti1516e rti1516_2025)
    add_executable(${edition} federate.cpp)
    target_compile_definitions(${edition} PRIVATE EDITION=${edition})
    target_link_libraries(${edition} PRIVATE wshla::${edition})
endforeach()
