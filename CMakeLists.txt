cmake_minimum_required(VERSION 4.4)

# A conda environment that has MLIR supplies the compiler and every library too.
if(DEFINED ENV{CONDA_PREFIX} AND EXISTS "$ENV{CONDA_PREFIX}/lib/cmake/mlir")
  list(PREPEND CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX})
endif()

project(mlir-assay VERSION 0.1.0 LANGUAGES NONE)
include(cmake/Compilers.cmake)

option(ASSAY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(ASSAY_WERROR "Treat warnings as errors" OFF)
option(ASSAY_TESTS "Build the tests" ON)
option(ASSAY_STATIC_MLIR "Link MLIR's own libraries even if it has a libMLIR" OFF)
option(ASSAY_FAST_START "Link the program from MLIR's and LLVM's archives, where there are any" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2 -g1")
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)

add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wvla -Wno-missing-field-initializers
  $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes> $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>
  $<$<BOOL:${ASSAY_WERROR}>:-Werror> -ffp-contract=off -fno-semantic-interposition)
# What makes a source give libFuzzer edge coverage. fuzz/counters.c serves GCC's kind.
set(coverage_options
  -fsanitize-coverage=$<IF:$<C_COMPILER_ID:GNU>,trace-pc,inline-8bit-counters$<COMMA>pc-table>)
if(ASSAY_SANITIZE)
  # MLIR's allocators poison memory when their headers see ASan, which a packaged MLIR never undoes.
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:-fsanitize=address,undefined;-fno-sanitize-recover=all>")
  set(sanitizer_options -fsanitize=address,undefined)
  add_link_options(${sanitizer_options})
endif()

add_library(assay STATIC)
target_include_directories(assay PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(assay PUBLIC _GNU_SOURCE ASSAY_VERSION="${PROJECT_VERSION}"
  ASSAY_MLIR_VERSION="${LLVM_PACKAGE_VERSION}" ASSAY_MLIR_MAJOR=${LLVM_VERSION_MAJOR})
target_link_libraries(assay PUBLIC assay_dependencies)

# Every source in a folder joins the library. A folder.cmake holds what else the folder needs.
foreach(folder core patterns semantics corpus verify results fuzz)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c ${folder}/*.cpp)
  include(${folder}/folder.cmake OPTIONAL)
  target_sources(assay PRIVATE ${sources})
endforeach()

include(cli/folder.cmake)
include(cmake/Install.cmake)
if(ASSAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
