# The plugins that tests load, as tests/plugins/NAME.so in the build tree.
add_custom_target(test-plugins)
function(add_test_plugin name source)
  add_library(plugin-${name} MODULE ${PROJECT_SOURCE_DIR}/${source})
  set_target_properties(plugin-${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/plugins)
  target_include_directories(plugin-${name} PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
  target_include_directories(plugin-${name} SYSTEM PRIVATE
    ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS} ${LIBRARIES_INCLUDE_DIRS})
  add_dependencies(test-plugins plugin-${name})
endfunction()

add_test_plugin(faulty tests/plugins/faulty.c)
add_test_plugin(guest tests/plugins/dialect.cpp)
add_test_plugin(shifts examples/cpp/plugin.cpp)
add_test_plugin(toy examples/c/plugin.c)
target_compile_options(plugin-toy PRIVATE ${coverage_options})
add_test_plugin(blind tests/plugins/branching.c)
add_test_plugin(guiding tests/plugins/branching.c)
target_compile_options(plugin-guiding PRIVATE ${coverage_options})
foreach(flaw future other_mlir incomplete taken unrelated)
  add_test_plugin(${flaw} tests/plugins/unfit.c)
  target_compile_definitions(plugin-${flaw} PRIVATE ${flaw})
endforeach()

# The C++ example again, from the kind of compiler that did not build MLIR.
if(mlir_compiler STREQUAL Clang AND ASSAY_SHARED_MLIR)
  set(foreign ${PROJECT_BINARY_DIR}/tests/plugins/shifts-by-gcc.so)
  set(folders ${PROJECT_SOURCE_DIR}/include ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
  list(TRANSFORM folders PREPEND -isystem)
  add_custom_command(OUTPUT ${foreign} VERBATIM
    DEPENDS ${PROJECT_SOURCE_DIR}/examples/cpp/plugin.cpp ${PROJECT_SOURCE_DIR}/include/mlir-assay.h
    COMMAND g++ -std=c++23 -fPIC -shared ${mlir_cxx_options} ${folders}
      ${PROJECT_SOURCE_DIR}/examples/cpp/plugin.cpp -o ${foreign})
  add_custom_target(plugin-shifts-by-gcc ALL DEPENDS ${foreign})
  add_dependencies(test-plugins plugin-shifts-by-gcc)
endif()
