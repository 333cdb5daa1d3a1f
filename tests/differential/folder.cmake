# The interpreter against mlir-runner: briefly here, and at length in bench/differential.sh.
file(GLOB sources CONFIGURE_DEPENDS differential/*.c)
add_executable(test-differential ${sources})
target_link_libraries(test-differential PRIVATE assay_test_support)
set_target_properties(test-differential PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME differential.generated COMMAND test-differential --programs 300)
# The known disagreements are those of one version.
if(LLVM_VERSION_MAJOR EQUAL 22)
  add_test(NAME differential.known COMMAND test-differential --known)
endif()
