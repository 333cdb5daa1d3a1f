# Our own patterns give libFuzzer real edge coverage.
file(GLOB instrumented CONFIGURE_DEPENDS patterns/own/*.c)
set_property(SOURCE ${instrumented} APPEND PROPERTY COMPILE_OPTIONS ${coverage_options})

set_property(SOURCE patterns/plugins.c cli/traits.c APPEND PROPERTY COMPILE_DEFINITIONS
  ASSAY_MLIR_IS_FROM_GCC=$<STREQUAL:${mlir_compiler},GNU>)

list(GET MLIR_INCLUDE_DIRS 0 mlir_headers)
set_property(SOURCE patterns/pdl.c APPEND PROPERTY COMPILE_DEFINITIONS
  ASSAY_MLIR_TOOLS="${LLVM_TOOLS_BINARY_DIR}" ASSAY_MLIR_HEADERS="${mlir_headers}")

# The table of populate functions runs once, and optimising it would double its time to compile.
set_property(SOURCE core/bridge/populate.cpp APPEND PROPERTY COMPILE_OPTIONS -O1)

# A plugin takes MLIR's C API and the coverage callbacks from the program. Naming one function of
# each part of the API makes the linker keep the parts that we have no use for ourselves.
foreach(function AffineDimExprGet AffineMapGet EmitError IntegerAttrGet IntegerSetGet IntegerTypeGet
    IRRewriterCreate OperationImplementsInterface PassManagerCreate StringRefEqual)
  target_link_options(assay INTERFACE LINKER:--undefined=mlir${function})
endforeach()
foreach(symbols *mlir* *llvm* __sanitizer_cov_* __sancov_lowest_stack)
  target_link_options(assay INTERFACE LINKER:--export-dynamic-symbol=${symbols})
endforeach()
target_link_libraries(assay PUBLIC ${CMAKE_DL_LIBS})
