# Enables C and C++. MLIR knows a trait by the compiler's spelling of its name, in which GCC and Clang
# differ, so C++ must come from the kind of compiler that built MLIR: `mlir_compiler`.
find_path(MLIR_DIR MLIRConfig.cmake HINTS ${MLIR_ROOT} ENV MLIR_DIR
  PATHS /usr/lib/llvm-22 PATH_SUFFIXES lib/cmake/mlir REQUIRED)
find_file(ASSAY_MLIR_CORE NAMES libMLIRIR.a libMLIRIR.so libMLIR.so HINTS ${MLIR_DIR}/../..
  NO_DEFAULT_PATH NO_CACHE REQUIRED)
file(STRINGS ${ASSAY_MLIR_CORE} spelling LIMIT_COUNT 1 REGEX "DesiredTypeName = mlir::OpTrait")
if(spelling MATCHES "with DesiredTypeName")
  set(mlir_compiler GNU)
  set(candidates g++)
else()
  set(mlir_compiler Clang)
  set(candidates clang++-22 clang++)
endif()
if(NOT DEFINED ENV{CXX})
  find_program(CMAKE_CXX_COMPILER NAMES ${candidates} NAMES_PER_DIR REQUIRED)
endif()
enable_language(C CXX)

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL mlir_compiler)
  message(FATAL_ERROR "The MLIR in ${MLIR_DIR} was built by ${mlir_compiler}, and C++ from "
    "${CMAKE_CXX_COMPILER} would not recognise its traits. Name a ${mlir_compiler} compiler in CXX.")
endif()
set(oldest_GNU 16)
set(oldest_Clang 21)
foreach(compiler CMAKE_C_COMPILER CMAKE_CXX_COMPILER)
  set(oldest ${oldest_${${compiler}_ID}})
  if(NOT oldest OR ${compiler}_VERSION VERSION_LESS oldest)
    message(FATAL_ERROR "${${compiler}} is ${${compiler}_ID} ${${compiler}_VERSION}, but GCC "
      "${oldest_GNU} or Clang ${oldest_Clang} is needed. Name one in CC and CXX.")
  endif()
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/StandardLibrary.cmake)
add_compile_options(${assay_standard_library})

# Programs written in C are linked by the C compiler, which has the runtime of their sanitizers.
set(CMAKE_CXX_LINKER_PREFERENCE_PROPAGATES OFF)
