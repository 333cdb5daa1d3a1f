# A user's project: it knows mlir-assay only through the installed package.
cmake_minimum_required(VERSION 3.25)
project(downstream C CXX)
find_package(mlir-assay REQUIRED CONFIG)

add_library(toy MODULE ${EXAMPLES}/c/plugin.c)
add_library(shifts MODULE ${EXAMPLES}/cpp/plugin.cpp)
foreach(plugin toy shifts)
  target_link_libraries(${plugin} PRIVATE mlir-assay::plugin)
  set_target_properties(${plugin} PROPERTIES PREFIX "")
endforeach()

add_executable(embed embed.c)
target_link_libraries(embed PRIVATE mlir-assay::library)
