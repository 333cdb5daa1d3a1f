# The schema and the parts of the report are built into the program, each as a C string.
foreach(name schema.sql report/page.html report/page.css report/parts.js report/detail.js
    report/plot.js report/page.js)
  set(path ${PROJECT_SOURCE_DIR}/results/${name})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  file(CONFIGURE OUTPUT generated/results/${name}.inc CONTENT "\"${bytes}\"\n")
endforeach()

# The runner's libraries are named with their version, as the plain names come only with -dev packages.
set_property(SOURCE results/runner/runner.c APPEND PROPERTY COMPILE_DEFINITIONS
  ASSAY_MLIR_TOOLS="${LLVM_TOOLS_BINARY_DIR}"
  ASSAY_MLIR_LIBRARIES="${LLVM_LIBRARY_DIR}" ASSAY_MLIR_ABI="${LLVM_VERSION_MAJOR}.${LLVM_VERSION_MINOR}")
