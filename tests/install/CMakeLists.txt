# A user's project: it knows mlir-assay only through the installed package.
cmake_minimum_required(VERSION 4.4)
project(downstream C)
find_package(mlir-assay REQUIRED CONFIG)

add_executable(embed embed.c)
target_link_libraries(embed PRIVATE mlir-assay::library)
