# The runner's libraries are named with their version, as the plain names come only with -dev packages.
set_property(SOURCE results/runner/runner.c APPEND PROPERTY COMPILE_DEFINITIONS
  ASSAY_MLIR_TOOLS="${LLVM_TOOLS_BINARY_DIR}"
  ASSAY_MLIR_LIBRARIES="${LLVM_LIBRARY_DIR}" ASSAY_MLIR_ABI="${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}")
