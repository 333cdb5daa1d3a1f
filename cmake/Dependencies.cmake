# Finds MLIR and the other libraries, and makes the target assay_dependencies.
find_package(MLIR REQUIRED CONFIG)
message(STATUS "Using MLIR ${LLVM_PACKAGE_VERSION} in ${MLIR_DIR}")
find_package(PkgConfig REQUIRED)
set(library_modules glib-2.0 gio-2.0 jansson sqlite3 z3)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET ${library_modules})

include(CheckLinkerFlag)
set(use_lld -B${LLVM_TOOLS_BINARY_DIR} -fuse-ld=lld)
check_linker_flag(C "${use_lld}" ASSAY_HAS_LLD)
if(ASSAY_HAS_LLD)
  add_link_options(${use_lld})
endif()

# MLIR's headers lay out some classes differently with assertions, so C++ must be built as it was.
if(LLVM_ENABLE_ASSERTIONS)
  set(mlir_cxx_options -UNDEBUG)
else()
  set(mlir_cxx_options -DNDEBUG)
endif()
if(NOT LLVM_ENABLE_RTTI)
  list(APPEND mlir_cxx_options -fno-rtti)
endif()
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${mlir_cxx_options}>")

set(mlir_libraries)
foreach(name CAPIRegisterEverything CAPIIRDL CAPILinalg CAPITransforms CAPIInterfaces CAPIIR
    RegisterAllDialects RegisterAllExtensions RegisterAllPasses)
  if(TARGET MLIR${name})
    list(APPEND mlir_libraries MLIR${name})
  endif()
endforeach()
if(TARGET MLIR AND TARGET LLVM AND NOT ASSAY_STATIC_MLIR)
  # These are static, and come before the shared libraries. As targets, they would bring in a static
  # copy of all that they use.
  list(APPEND mlir_libraries MLIR LLVM)
  list(TRANSFORM mlir_libraries REPLACE ".+" "$<TARGET_FILE:\\0>")
  set(ASSAY_SHARED_MLIR ON)
endif()

# Loading libMLIR and libLLVM takes most of a short check. Where they also come as archives, the
# program is linked from those, and hands over to a twin on the shared libraries for plugins.
file(GLOB mlir_archives ${LLVM_LIBRARY_DIR}/libMLIR*.a ${LLVM_LIBRARY_DIR}/libLLVM*.a)
set(archive_needs)
foreach(name z zstd xml2)
  find_library(ASSAY_LIBRARY_${name} NAMES ${name} lib${name}.so.1)
  list(APPEND archive_needs ${ASSAY_LIBRARY_${name}})
endforeach()
if(NOT ASSAY_SHARED_MLIR OR NOT ASSAY_HAS_LLD OR ASSAY_SANITIZE OR archive_needs MATCHES NOTFOUND
    OR NOT mlir_archives MATCHES "libMLIRIR\\.a" OR NOT mlir_archives MATCHES "libLLVMCore\\.a")
  set(ASSAY_FAST_START OFF)
endif()
if(ASSAY_FAST_START)
  set(from_archives "$<BOOL:$<TARGET_PROPERTY:ASSAY_FROM_ARCHIVES>>")
  set(mlir_link "$<${from_archives}:${mlir_archives};${archive_needs}>"
    "$<$<NOT:${from_archives}>:${mlir_libraries}>")
else()
  set(mlir_link ${mlir_libraries})
endif()

add_library(assay_dependencies INTERFACE)
target_include_directories(assay_dependencies SYSTEM INTERFACE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
target_link_libraries(assay_dependencies INTERFACE "${mlir_link}" PkgConfig::LIBRARIES m)
