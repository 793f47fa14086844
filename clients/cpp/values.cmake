# The sources of VariableLengthData, logical time, the encoders and HLA 4's credentials.
set(WSHLA_VALUE_SOURCES_2010
    src/time/interfaces.cpp
    src/time/standard_time.cpp
    src/values/variable_length_data.cpp
)
set(WSHLA_VALUE_SOURCES_2025 ${WSHLA_VALUE_SOURCES_2010})
set(WSHLA_FEDTIME_SOURCES src/time/fedtime.cpp)
