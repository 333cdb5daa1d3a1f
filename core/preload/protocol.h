// How core/tool_server.c talks to server.c, over a socket that keeps messages apart. The server
// greets with its process id. A request is one byte with descriptors: the three streams of a run,
// and a socket for the Answer. Closing that socket kills the run.
#pragma once

#include <sys/resource.h>

// It holds the number of the server's end of the socket.
#define SERVER_SOCKET_VARIABLE "MLIR_ASSAY_SERVER_SOCKET"

enum { REQUEST_STREAMS = 3, REQUEST_DESCRIPTORS };

typedef struct {
  int status;
  struct rusage usage;
} Answer;
