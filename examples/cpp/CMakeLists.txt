cmake_minimum_required(VERSION 3.25)

# The package enables C++, with the kind of compiler that built its MLIR.
project(shifts LANGUAGES NONE)
find_package(mlir-assay REQUIRED)

add_library(shifts MODULE plugin.cpp)
set_target_properties(shifts PROPERTIES PREFIX "")
target_link_libraries(shifts PRIVATE mlir-assay::plugin)

# With this, libFuzzer sees the branches of the patterns.
target_compile_options(shifts PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fsanitize=fuzzer-no-link>)
