pkg_check_modules(TEST_LIBRARIES REQUIRED IMPORTED_TARGET cmocka mpfr)
find_program(ASSAY_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

# One program per tests/unit/NAME.c. What they share is in tests/support/.
file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(assay_test_support STATIC ${support})
target_link_libraries(assay_test_support PUBLIC assay PkgConfig::TEST_LIBRARIES)
target_compile_definitions(assay_test_support PUBLIC ASSAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# cmocka 2 deprecates assertions whose successors cmocka 1 lacks.
target_compile_options(assay_test_support PUBLIC -Wno-deprecated-declarations)

file(GLOB units CONFIGURE_DEPENDS unit/*.c)
foreach(source ${units})
  get_filename_component(name ${source} NAME_WE)
  add_executable(test-${name} ${source})
  target_link_libraries(test-${name} PRIVATE assay_test_support)
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME unit.${name} COMMAND test-${name})
endforeach()

# One ctest entry per folder of tests/lit/.
configure_file(lit.site.cfg.py.in lit/lit.site.cfg.py @ONLY)
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/lit lit/*)
foreach(folder ${folders})
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/lit/${folder} AND NOT folder STREQUAL "Inputs")
    add_test(NAME lit.${folder}
      COMMAND ${ASSAY_LIT} -sv -j1 ${CMAKE_CURRENT_BINARY_DIR}/lit/${folder})
  endif()
endforeach()

# Tests that need more than that, such as a plugin to load, bring their own rules.
file(GLOB rules CONFIGURE_DEPENDS */folder.cmake)
foreach(file ${rules})
  include(${file})
endforeach()
