// The tool gets preload/server.c from a file in memory, so there is nothing to install or to find.
#include "core/tool_server.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/preload/protocol.h"
#include "core/tool.h"

// It is in shared memory, so that the runs of forks are counted.
struct ToolServer {
  pid_t process;
  int socket;
  double milliseconds;
};

static const unsigned char library[] = {
#embed "server.so"
};

[[noreturn]] static void become_server(char **command, int socket) {
  int file = memfd_create("mlir-assay-server", 0), nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
  if (write(file, library, sizeof library) == sizeof library) {
    g_setenv("LD_PRELOAD", g_strdup_printf("/proc/self/fd/%d", file), true);
    g_setenv(SERVER_SOCKET_VARIABLE, g_strdup_printf("%d", dup(socket)), true);
    setpgid(0, 0);
    tool_execute(command, (int[]){nothing, nothing, nothing});
  }
  _exit(EXIT_FAILURE);
}

// Returns false if the time runs out first.
static bool await(int socket, unsigned milliseconds) {
  int64_t deadline = g_get_monotonic_time() / 1000 + milliseconds;
  for (int64_t left = milliseconds; left > 0; left = deadline - g_get_monotonic_time() / 1000)
    if (poll(&(struct pollfd){socket, POLLIN}, 1, (int)MIN(left, INT_MAX)) > 0)
      return true;
  return false;
}

// A greeting from another process comes from a program that the tool has started.
static bool is_greeted(const ToolServer *server, unsigned milliseconds) {
  pid_t greeter = 0;
  return server->process > 0 && await(server->socket, milliseconds) &&
         read(server->socket, &greeter, sizeof greeter) > 0 && greeter == server->process;
}

ToolServer *tool_server_start(char **command, unsigned milliseconds) {
  int ends[2];
  if (g_getenv("LD_PRELOAD") || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends))
    return NULL;
  ToolServer started = {fork(), ends[0]};
  if (started.process == 0)
    become_server(command, ends[1]);
  close(ends[1]);
  ToolServer *server =
      is_greeted(&started, milliseconds)
          ? mmap(NULL, sizeof *server, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)
          : MAP_FAILED;
  if (server != MAP_FAILED)
    return memcpy(server, &started, sizeof started);
  if (started.process > 0) {
    kill(started.process, SIGKILL);
    kill(-started.process, SIGKILL);
    TEMP_FAILURE_RETRY(waitpid(started.process, NULL, 0));
  }
  close(started.socket);
  return NULL;
}

void tool_server_stop(ToolServer *server) {
  shutdown(server->socket, SHUT_RDWR);
  close(server->socket);
  TEMP_FAILURE_RETRY(waitpid(server->process, NULL, 0));
  munmap(server, sizeof *server);
}

static bool send_request(int socket, const int descriptors[REQUEST_DESCRIPTORS]) {
  constexpr size_t size = REQUEST_DESCRIPTORS * sizeof(int);
  alignas(struct cmsghdr) char control[CMSG_SPACE(size)] = {};
  struct msghdr message = {.msg_iov = &(struct iovec){&(char){}, 1},
                           .msg_iovlen = 1,
                           .msg_control = control,
                           .msg_controllen = sizeof control};
  struct cmsghdr *header = CMSG_FIRSTHDR(&message);
  *header = (struct cmsghdr){CMSG_LEN(size), SOL_SOCKET, SCM_RIGHTS};
  memcpy(CMSG_DATA(header), descriptors, size);
  return TEMP_FAILURE_RETRY(sendmsg(socket, &message, MSG_NOSIGNAL)) > 0;
}

static double to_milliseconds(struct timeval time) {
  return 1e3 * (double)time.tv_sec + 1e-3 * (double)time.tv_usec;
}

bool tool_server_run(ToolServer *server, const int streams[3], unsigned milliseconds,
                     IsolateEnd *end, int *status) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends))
    return false;
  bool is_sent = send_request(server->socket, (int[]){streams[0], streams[1], streams[2], ends[1]});
  close(ends[1]);
  Answer answer = {};
  bool is_late = is_sent && !await(ends[0], milliseconds);
  bool is_answered = is_sent && !is_late && read(ends[0], &answer, sizeof answer) > 0;
  close(ends[0]);
  server->milliseconds +=
      is_late ? milliseconds
              : to_milliseconds(answer.usage.ru_utime) + to_milliseconds(answer.usage.ru_stime);
  *end = is_late ? ISOLATE_TIMED_OUT : ISOLATE_RETURNED;
  *status = answer.status;
  return is_late || is_answered;
}

double tool_server_milliseconds(const ToolServer *server) { return server->milliseconds; }
