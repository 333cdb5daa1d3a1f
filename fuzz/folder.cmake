# libFuzzer without its main function. Clang knows where its own runtime is.
set(fuzzer_names libclang_rt.fuzzer_no_main.a libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a)
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-resource-dir
  OUTPUT_VARIABLE resources OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
file(GLOB runtime_folders LIST_DIRECTORIES true ${resources}/lib/linux
  ${resources}/lib/${CMAKE_SYSTEM_PROCESSOR}-*)
find_file(ASSAY_LIBFUZZER NAMES ${fuzzer_names} HINTS ${runtime_folders} NO_DEFAULT_PATH)
if(NOT ASSAY_LIBFUZZER)
  message(FATAL_ERROR "libFuzzer was not found. Install Clang's runtime (libclang-rt-22-dev on "
    "Debian), or give the path of libclang_rt.fuzzer_no_main as -DASSAY_LIBFUZZER.")
endif()
target_link_libraries(assay PUBLIC ${ASSAY_LIBFUZZER})

# Where MLIR is linked from archives, its calls of the accessors in probes.c go through that file.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS fuzz/probes.c)
file(STRINGS fuzz/probes.c probes REGEX "^PROBE")
list(TRANSFORM probes REPLACE ".*\"(.*)\".*"
  "$<$<BOOL:$<TARGET_PROPERTY:ASSAY_FROM_ARCHIVES>>:LINKER:--wrap=\\1>")
target_link_options(assay INTERFACE ${probes})

# A program that is not part of the library.
list(FILTER sources EXCLUDE REGEX /fuzz/standalone/main.c$)
add_executable(mlir-assay-fuzzer fuzz/standalone/main.c)
target_link_libraries(mlir-assay-fuzzer PRIVATE assay)
set_target_properties(mlir-assay-fuzzer PROPERTIES INSTALL_RPATH ${LLVM_LIBRARY_DIR}
  INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS mlir-assay-fuzzer)
