// The child writes to a pipe, which the parent drains until it closes. The deadline and the note
// live in a page that both share, so the child can change them without waking the parent.
#include "core/isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WAITING_DISCOUNT = 10, LONGEST_NAP_MILLISECONDS = 50 };

struct Channel {
  char note[CHANNEL_NOTE_SIZE];
  _Atomic uint64_t clock; // how often it was restarted, above the limit in milliseconds
  atomic_bool returned;
  int pipe;
};

void channel_send(Channel *channel, const void *bytes, size_t length) {
  for (const char *next = bytes; length;) {
    ssize_t written = TEMP_FAILURE_RETRY(write(channel->pipe, next, length));
    if (written < 0)
      _exit(EXIT_FAILURE);
    next += written;
    length -= written;
  }
}

void *channel_note(Channel *channel) { return channel->note; }

void channel_restart_clock(Channel *channel, unsigned milliseconds) {
  channel->clock = ((channel->clock >> 32) + 1) << 32 | milliseconds;
}

// The limit is relative, since MLIR's libraries and a sanitizer's shadow take a great deal.
static void limit_memory(size_t megabytes) {
  g_autofree char *usage = NULL;
  struct rlimit limit;
  if (!g_file_get_contents("/proc/self/statm", &usage, NULL, NULL) || getrlimit(RLIMIT_AS, &limit))
    return;
  rlim_t present = g_ascii_strtoull(usage, NULL, 10) * sysconf(_SC_PAGESIZE);
  limit.rlim_cur = MIN(limit.rlim_max, present + ((rlim_t)megabytes << 20));
  setrlimit(RLIMIT_AS, &limit);
}

G_NORETURN static void run_child(Channel *channel, IsolatedWork work, void *data,
                                 IsolateLimits limits, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(EXIT_FAILURE);
  // The parent's handlers, such as libFuzzer's, would report this crash as the parent's own.
  static const int fatal[] = {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP};
  for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
    signal(fatal[i], SIG_DFL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  if (limits.megabytes)
    limit_memory(limits.megabytes);
  int sink = limits.silent ? open("/dev/null", O_WRONLY | O_CLOEXEC) : -1;
  if (sink >= 0)
    dup2(sink, STDERR_FILENO);
  work(channel, data);
  fflush(stdout);
  channel->returned = true;
  _exit(EXIT_SUCCESS);
}

static int64_t read_milliseconds(pid_t child, bool counts_cpu_time) {
  int64_t wall = g_get_monotonic_time() / 1000;
  clockid_t clock;
  struct timespec used;
  if (!counts_cpu_time)
    return wall;
  if (clock_getcpuclockid(child, &clock) || clock_gettime(clock, &used))
    return wall / WAITING_DISCOUNT;
  return used.tv_sec * 1000 + used.tv_nsec / 1000000 + wall / WAITING_DISCOUNT;
}

// Returns false at the end of the pipe.
static bool receive(int pipe, GString *bytes) {
  char buffer[16384];
  ssize_t length = TEMP_FAILURE_RETRY(read(pipe, buffer, sizeof buffer));
  if (length > 0)
    g_string_append_len(bytes, buffer, length);
  return length > 0;
}

// Returns false if time ran out first.
static bool receive_all(Channel *channel, int pipe, pid_t child, bool counts_cpu_time,
                        GString *bytes) {
  uint64_t seen = 0;
  for (int64_t start = 0;;) {
    int64_t now = read_milliseconds(child, counts_cpu_time);
    uint64_t clock = channel->clock;
    if (clock != seen)
      start = now;
    seen = clock;
    int64_t left = (uint32_t)clock ? start + (uint32_t)clock - now : LONGEST_NAP_MILLISECONDS;
    if (left <= 0)
      return false;
    struct pollfd readable = {.fd = pipe, .events = POLLIN};
    if (poll(&readable, 1, MIN(left, LONGEST_NAP_MILLISECONDS)) > 0 && !receive(pipe, bytes))
      return true;
  }
}

static void supervise(Isolated *result, Channel *channel, int pipe, pid_t child,
                      IsolateLimits limits) {
  bool in_time = receive_all(channel, pipe, child, limits.counts_cpu_time, result->bytes);
  if (!in_time)
    kill(child, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  fcntl(pipe, F_SETFL, O_NONBLOCK);
  while (receive(pipe, result->bytes))
    ;
  result->end = channel->returned ? ISOLATE_RETURNED
                : in_time         ? ISOLATE_CRASHED
                                  : ISOLATE_TIMED_OUT;
  result->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  result->code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  memcpy(result->note, channel->note, CHANNEL_NOTE_SIZE);
}

static void run_with(Isolated *result, Channel *channel, IsolatedWork work, void *data,
                     IsolateLimits limits) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC)) {
    result->code = errno;
    return;
  }
  channel->pipe = ends[1];
  channel_restart_clock(channel, limits.milliseconds);
  fflush(NULL); // or the child would hold a second copy of what is buffered
  pid_t parent = getpid(), child = fork();
  result->code = errno;
  if (child == 0) {
    close(ends[0]);
    run_child(channel, work, data, limits, parent);
  }
  close(ends[1]);
  if (child > 0)
    supervise(result, channel, ends[0], child, limits);
  close(ends[0]);
}

Isolated isolate_run(IsolatedWork work, void *data, IsolateLimits limits) {
  Isolated result = {.end = ISOLATE_NOT_STARTED, .bytes = g_string_new(NULL)};
  Channel *channel =
      mmap(NULL, sizeof *channel, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (channel == MAP_FAILED) {
    result.code = errno;
    return result;
  }
  run_with(&result, channel, work, data, limits);
  munmap(channel, sizeof *channel);
  return result;
}

void isolated_clear(Isolated *isolated) {
  if (isolated->bytes)
    g_string_free(g_steal_pointer(&isolated->bytes), true);
}

char *isolated_describe(const Isolated *isolated) {
  switch (isolated->end) {
  case ISOLATE_RETURNED:
    return g_strdup("finished");
  case ISOLATE_TIMED_OUT:
    return g_strdup("out of time");
  case ISOLATE_NOT_STARTED:
    return g_strdup_printf("cannot start a process: %s", g_strerror(isolated->code));
  default:
    return isolated->signal ? g_strdup(g_strsignal(isolated->signal))
                            : g_strdup_printf("exit status %d", isolated->code);
  }
}
