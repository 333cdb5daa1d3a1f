cmake_minimum_required(VERSION 4.4)
project(toy LANGUAGES C)

find_package(mlir-assay REQUIRED)

add_library(toy MODULE plugin.c)
set_target_properties(toy PROPERTIES PREFIX "")
target_compile_features(toy PRIVATE c_std_23)

# With the second, libFuzzer sees the branches of the patterns.
target_link_libraries(toy PRIVATE mlir-assay::plugin mlir-assay::coverage)
