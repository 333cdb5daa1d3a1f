# The library that is preloaded into outside tools is embedded in ours. It is built here, so that it
# has no sanitizer and so that lint finds it.
list(FILTER sources EXCLUDE REGEX /core/preload/server.c$)
set(server ${PROJECT_BINARY_DIR}/generated/server.so)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS core/preload/server.c
  core/preload/protocol.h)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
execute_process(COMMAND ${CMAKE_C_COMPILER} -std=gnu23 -D_GNU_SOURCE -O2 -s -shared -fPIC -I. -o
  ${server}.new core/preload/server.c WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND_ERROR_IS_FATAL ANY)
file(COPY_FILE ${server}.new ${server} ONLY_IF_DIFFERENT)
set_property(SOURCE core/tool_server.c APPEND PROPERTY COMPILE_OPTIONS
  --embed-dir=${PROJECT_BINARY_DIR}/generated)
