// A library to preload into an outside tool. It holds the tool just before `main`, loaded and
// initialised, and lets a fork of it go on for each request. It needs only the C library.
#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/single_threaded.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/preload/protocol.h"

typedef int Main(int count, char **arguments, char **environment);

static Main *real_main; // the C library passes no context

static bool receive_request(int socket, int descriptors[REQUEST_DESCRIPTORS]) {
  alignas(struct cmsghdr) char control[CMSG_SPACE(REQUEST_DESCRIPTORS * sizeof(int))];
  struct msghdr message = {.msg_iov = &(struct iovec){&(char){}, 1},
                           .msg_iovlen = 1,
                           .msg_control = control,
                           .msg_controllen = sizeof control};
  if (TEMP_FAILURE_RETRY(recvmsg(socket, &message, 0)) <= 0 || message.msg_flags & MSG_CTRUNC)
    return false;
  memcpy(descriptors, CMSG_DATA((struct cmsghdr *)control), REQUEST_DESCRIPTORS * sizeof(int));
  return true;
}

// Without an answer, the client starts the tool in the plain way.
static void see_through(pid_t child, int client) {
  int process = (int)syscall(SYS_pidfd_open, child, 0);
  struct pollfd events[] = {{process, POLLIN}, {client, POLLIN}};
  if (process >= 0)
    TEMP_FAILURE_RETRY(poll(events, 2, -1));
  kill(-child, SIGKILL);
  Answer answer = {};
  if (TEMP_FAILURE_RETRY(wait4(child, &answer.status, 0, &answer.usage)) > 0 && events[0].revents)
    send(client, &answer, sizeof answer, MSG_NOSIGNAL);
  close(process);
}

// Returns in each fork, and never in the server.
static void serve(int socket) {
  for (int descriptors[REQUEST_DESCRIPTORS]; receive_request(socket, descriptors);) {
    pid_t child = fork();
    if (child >= 0)
      setpgid(child, child);
    if (child > 0)
      see_through(child, descriptors[REQUEST_STREAMS]);
    for (int i = 0; child == 0 && i < REQUEST_STREAMS; i++)
      dup2(descriptors[i], i);
    for (int i = 0; i < REQUEST_DESCRIPTORS; i++)
      close(descriptors[i]);
    if (child == 0)
      return;
  }
  _exit(EXIT_SUCCESS);
}

static int hold_main(int count, char **arguments, char **) {
  const char *number = getenv(SERVER_SOCKET_VARIABLE);
  if (!number || !__libc_single_threaded) // a fork would lack the other threads
    _exit(EXIT_FAILURE);
  int socket = (int)strtol(number, NULL, 10);
  unsetenv(SERVER_SOCKET_VARIABLE);
  unsetenv("LD_PRELOAD");
  send(socket, &(pid_t){getpid()}, sizeof(pid_t), MSG_NOSIGNAL);
  serve(socket);
  close(socket);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  return real_main(count, arguments, environ);
}

// NOLINTBEGIN(bugprone-reserved-identifier)
typedef int Start(Main *entry, int count, char **arguments, void *init, void *fini,
                  void *loader_fini, void *stack);
Start __libc_start_main;
int __libc_start_main(Main *entry, int count, char **arguments, void *init, void *fini,
                      void *loader_fini, void *stack) {
  real_main = entry;
  Start *start = (Start *)dlsym(RTLD_NEXT, "__libc_start_main");
  return start(hold_main, count, arguments, init, fini, loader_fini, stack);
}
// NOLINTEND(bugprone-reserved-identifier)
