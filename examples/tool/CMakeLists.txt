cmake_minimum_required(VERSION 4.4)

# It need not be the MLIR that mlir-assay has. Choose another with -DMLIR_DIR, and name in CXX the
# kind of compiler that built it.
if(NOT MLIR_DIR)
  set(MLIR_DIR /usr/lib/llvm-22/lib/cmake/mlir)
  set(CMAKE_CXX_COMPILER clang++-22)
endif()
project(toy-opt LANGUAGES C CXX)
find_package(MLIR REQUIRED CONFIG)

add_executable(toy-opt toy-opt.cpp)
set_target_properties(toy-opt PROPERTIES CXX_SCAN_FOR_MODULES OFF)
# As C++23, MLIR's headers do not compile with the old libstdc++ that Clang may choose.
target_compile_features(toy-opt PRIVATE cxx_std_20)
target_compile_options(toy-opt PRIVATE $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)
target_compile_definitions(toy-opt PRIVATE $<$<NOT:$<BOOL:${LLVM_ENABLE_ASSERTIONS}>>:NDEBUG>)
target_include_directories(toy-opt SYSTEM PRIVATE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
if(TARGET MLIRRegisterAllDialects)
  target_link_libraries(toy-opt PRIVATE $<TARGET_FILE:MLIRRegisterAllDialects>)
endif()
target_link_libraries(toy-opt PRIVATE MLIR LLVM)
