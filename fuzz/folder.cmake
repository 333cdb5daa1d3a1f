# libFuzzer without its main function, from the runtime of the compiler or of MLIR's own Clang.
set(fuzzer_names libclang_rt.fuzzer_no_main.a libclang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR}.a)
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-resource-dir
  OUTPUT_VARIABLE resources OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
set(runtime_folders)
foreach(root ${resources} ${LLVM_LIBRARY_DIR}/clang/* /usr/lib/llvm-22/lib/clang/22)
  file(GLOB found LIST_DIRECTORIES true ${root}/lib/linux ${root}/lib/${CMAKE_SYSTEM_PROCESSOR}-*)
  list(APPEND runtime_folders ${found})
endforeach()
find_file(ASSAY_LIBFUZZER NAMES ${fuzzer_names} HINTS ${runtime_folders} NO_DEFAULT_PATH)
if(NOT ASSAY_LIBFUZZER)
  message(FATAL_ERROR "libFuzzer was not found. Install Clang's runtime (libclang-rt-22-dev on "
    "Debian), or give the path of libclang_rt.fuzzer_no_main as -DASSAY_LIBFUZZER.")
endif()

# In this copy, libFuzzer's refusal of GCC's instrumentation gives way to counters.c.
set(libfuzzer ${PROJECT_BINARY_DIR}/libassay-libfuzzer.a)
add_custom_command(OUTPUT ${libfuzzer} DEPENDS ${ASSAY_LIBFUZZER} VERBATIM
  COMMAND ${CMAKE_OBJCOPY} --weaken-symbol=__sanitizer_cov_trace_pc ${ASSAY_LIBFUZZER} ${libfuzzer})
target_sources(assay PRIVATE ${libfuzzer})
target_link_libraries(assay PUBLIC ${libfuzzer})
install(FILES ${libfuzzer} TYPE LIB)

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
