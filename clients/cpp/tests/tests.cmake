# One test program for each edition. clients/cpp/check runs them.
find_package(GTest REQUIRED)

function(wshla_add_tests year suffix)
    add_executable(tests-${year} ${WSHLA_VALUE_TESTS}
        tests/api/conversions.cpp
        tests/api/delivery.cpp
        tests/api/harness.cpp
        tests/api/messages.cpp
        tests/api/overloads.cpp
        tests/api/times.cpp
    )
    wshla_use_edition(tests-${year} ${year} ${suffix})
    target_compile_definitions(tests-${year} PRIVATE WSHLA_SERVER="${WSHLA_SERVER}" WSHLA_ROOT="${WSHLA_ROOT}")
    target_compile_options(tests-${year} PRIVATE -Wno-unused-parameter)
    target_precompile_headers(tests-${year} PRIVATE <gtest/gtest.h> <RTI/RTI1516.h>)
    target_link_libraries(tests-${year} PRIVATE rti${suffix} GTest::gtest_main)
    add_test(NAME tests-${year} COMMAND tests-${year})
    set_tests_properties(tests-${year} PROPERTIES TIMEOUT 300)
endfunction()

wshla_add_tests(2010 1516e)
wshla_add_tests(2025 1516_2025)

# Programs that are not position-independent take the addresses of methods in another way.
target_compile_options(tests-2010 PRIVATE -fno-pie)
target_link_options(tests-2010 PRIVATE -no-pie)
