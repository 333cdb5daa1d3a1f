# Each cli/commands/NAME.c defines `const Command NAME_command`, and the table is made from those.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.c)
file(GLOB commands CONFIGURE_DEPENDS cli/commands/*.c)
list(TRANSFORM commands REPLACE ".*/(.*)\\.c$" "COMMAND(\\1)")
list(JOIN commands "\n" commands)
file(CONFIGURE OUTPUT generated/commands.def CONTENT "${commands}\n")

add_executable(mlir-assay ${sources})
target_link_libraries(mlir-assay PRIVATE assay)
