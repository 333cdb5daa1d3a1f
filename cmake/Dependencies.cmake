find_package(MLIR REQUIRED CONFIG HINTS /usr/lib/llvm-22/lib/cmake/mlir)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0 gio-2.0 jansson mpfr sqlite3 z3)

# The C API and the registration code are static, and must come before the shared libraries.
set(mlir_libraries)
foreach(name CAPIRegisterEverything CAPIIRDL CAPILinalg CAPITransforms CAPITransformDialectTransforms
    CAPITransformDialect CAPIInterfaces CAPIIR RegisterAllDialects RegisterAllExtensions
    RegisterAllPasses)
  list(APPEND mlir_libraries $<TARGET_FILE:MLIR${name}>)
endforeach()

add_library(assay_dependencies INTERFACE)
target_include_directories(assay_dependencies SYSTEM INTERFACE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
target_link_libraries(assay_dependencies INTERFACE
  ${mlir_libraries} $<TARGET_FILE:MLIR> $<TARGET_FILE:LLVM> PkgConfig::LIBRARIES m)

include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=lld ASSAY_HAS_LLD)
if(ASSAY_HAS_LLD)
  add_link_options(-fuse-ld=lld)
endif()
