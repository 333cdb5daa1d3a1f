// Runs an opt-like program: IR in on standard input, IR out on standard output, and no shell.
#pragma once

#include "core/tool_server.h"

typedef enum { TOOL_SUCCEEDED, TOOL_REFUSED, TOOL_CRASHED, TOOL_TIMED_OUT } ToolEnd;

typedef struct {
  ToolEnd end;
  GString *output;
  char *errors; // what it wrote to standard error
  char *how;    // it ended, such as "Segmentation fault" or "exit status 1"
} ToolRun;

// Splits a command line into words as a shell would, expands nothing, and finds the program.
// Returns the words for g_strfreev, or null with an error.
char **tool_parse_command(const char *command, GError **error);

// `tool:PROGRAM`, which its steps and findings go by. It is interned.
const char *tool_name(char *const *command);

// Returns false with an error only if it could not be started.
bool tool_run(char **command, const char *input, unsigned milliseconds, ToolRun *run,
              GError **error);

// The same through a server. Returns false, with `run` untouched, if that has failed.
bool tool_run_served(ToolServer *server, const char *input, unsigned milliseconds, ToolRun *run);

// Replaces this process with the tool, on those standard streams. It returns only with errno.
void tool_execute(char **command, const int streams[3]);

void tool_run_clear(ToolRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ToolRun, tool_run_clear)
