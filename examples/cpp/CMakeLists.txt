cmake_minimum_required(VERSION 4.4)

# The package enables C++, with the kind of compiler that built its MLIR.
project(shifts LANGUAGES NONE)
find_package(mlir-assay REQUIRED)

add_library(shifts MODULE plugin.cpp)
set_target_properties(shifts PROPERTIES PREFIX "" CXX_SCAN_FOR_MODULES OFF)
target_compile_features(shifts PRIVATE cxx_std_23)

# With the second, libFuzzer sees the branches of the patterns.
target_link_libraries(shifts PRIVATE mlir-assay::plugin mlir-assay::coverage)
