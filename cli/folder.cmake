# Each cli/commands/NAME.c defines `const Command NAME_command`, and the table is made from those.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.c)
file(GLOB commands CONFIGURE_DEPENDS cli/commands/*.c)
list(TRANSFORM commands REPLACE ".*/(.*)\\.c$" "COMMAND(\\1)")
list(JOIN commands "\n" commands)
file(CONFIGURE OUTPUT generated/commands.def CONTENT "${commands}\n")

list(REMOVE_ITEM sources ${PROJECT_SOURCE_DIR}/cli/main.c ${PROJECT_SOURCE_DIR}/cli/traits.c)
add_library(assay_commands OBJECT ${sources})
target_link_libraries(assay_commands PUBLIC assay)
add_executable(mlir-assay cli/main.c)
target_link_libraries(mlir-assay PRIVATE assay_commands)

if(ASSAY_FAST_START)
  add_executable(mlir-assay-shared cli/main.c)
  target_link_libraries(mlir-assay-shared PRIVATE assay_commands)
  add_dependencies(mlir-assay mlir-assay-shared)
  target_compile_definitions(mlir-assay PRIVATE ASSAY_SHARED_TWIN="mlir-assay-shared")
  set_target_properties(mlir-assay PROPERTIES ASSAY_FROM_ARCHIVES ON)
  target_link_options(mlir-assay PRIVATE -no-pie
    LINKER:--gc-sections,--as-needed,--exclude-libs=ALL)
endif()

# Only a function of a shared library can be stood in front of.
if(ASSAY_FAST_START)
  target_sources(mlir-assay-shared PRIVATE cli/traits.c)
elseif(ASSAY_SHARED_MLIR)
  target_sources(mlir-assay PRIVATE cli/traits.c)
endif()
