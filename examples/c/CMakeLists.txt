cmake_minimum_required(VERSION 3.25)
project(toy LANGUAGES C)

find_package(mlir-assay REQUIRED)

add_library(toy MODULE plugin.c)
set_target_properties(toy PROPERTIES PREFIX "")
target_link_libraries(toy PRIVATE mlir-assay::plugin)

# With this, libFuzzer sees the branches of the patterns.
target_compile_options(toy PRIVATE $<$<C_COMPILER_ID:Clang>:-fsanitize=fuzzer-no-link>)
