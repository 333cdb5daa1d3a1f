// Two thirds of a short run of an LLVM program go to loading it. A server is the tool held just
// before `main`, which forks for each run. Forks of its owner may use it too, one at a time.
#pragma once

#include "core/isolate.h"

typedef struct ToolServer ToolServer;

// Returns null for a tool that cannot be held, such as one that is linked statically.
ToolServer *tool_server_start(char **command, unsigned milliseconds);

// Only the process that started it may stop it. Its runs then count as that process's children.
void tool_server_stop(ToolServer *server);

// Sets `*end` to ISOLATE_RETURNED with the tool's wait status, or to ISOLATE_TIMED_OUT. Returns
// false if the server has failed.
bool tool_server_run(ToolServer *server, const int streams[3], unsigned milliseconds,
                     IsolateEnd *end, int *status);

// The CPU time of its runs so far.
double tool_server_milliseconds(const ToolServer *server);
