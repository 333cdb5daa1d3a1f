# The known faults are built into the program, as rows of a table in results/known_list.c.
file(GLOB reproducers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/corpus/faults/*.mlir)
set(rows "")
foreach(path IN LISTS reproducers)
  cmake_path(GET path STEM LAST_ONLY name)
  string(APPEND rows "{\"${name}\", (const char[]){\n#embed \"${path}\" suffix(,)\n0}},\n")
endforeach()
file(CONFIGURE OUTPUT generated/results/known.inc CONTENT "${rows}" @ONLY)

# The runner's libraries are named with their version, as the plain names come only with -dev packages.
set_property(SOURCE results/runner/runner.c APPEND PROPERTY COMPILE_DEFINITIONS
  ASSAY_MLIR_TOOLS="${LLVM_TOOLS_BINARY_DIR}"
  ASSAY_MLIR_LIBRARIES="${LLVM_LIBRARY_DIR}" ASSAY_MLIR_ABI="${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}")
