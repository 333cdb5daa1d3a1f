# Clang takes the distribution's libstdc++, and MLIR's headers do not compile as C++23 with an old
# one. This option gives it that of `gcc`.
find_program(ASSAY_GCC gcc)
set(assay_standard_library)
if(ASSAY_GCC AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  execute_process(COMMAND ${ASSAY_GCC} -print-libgcc-file-name
    OUTPUT_VARIABLE assay_libgcc OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH "${assay_libgcc}" assay_libgcc)
  cmake_path(GET assay_libgcc PARENT_PATH assay_gcc_folder)
  set(assay_standard_library "$<$<COMPILE_LANGUAGE:CXX>:--gcc-install-dir=${assay_gcc_folder}>")
endif()
