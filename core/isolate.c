// The child writes to a pipe, which the parent drains until it closes. The deadline and the note
// live in a page that both share, so the child can change them without waking the parent.
#include "core/isolate.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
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
static void limit_memory(IsolateLimits limits) {
  g_autofree char *usage = NULL;
  struct rlimit limit;
  if (!g_file_get_contents("/proc/self/statm", &usage, NULL, NULL) || getrlimit(RLIMIT_AS, &limit))
    return;
  rlim_t present = g_ascii_strtoull(usage, NULL, 10) * sysconf(_SC_PAGESIZE);
  limit.rlim_cur = MIN(limits.stays_within ? limit.rlim_cur : limit.rlim_max,
                       present + ((rlim_t)limits.megabytes << 20));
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
    limit_memory(limits);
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

struct Isolate {
  Isolated result;
  Channel *channel; // null if it could not be mapped
  pid_t child;      // not positive if it was not started
  int pipe;
  bool counts_cpu_time, closed, late;
  uint64_t clock; // as last seen
  int64_t clock_start;
};

// Returns false at the end of the pipe.
static bool receive(Isolate *isolate) {
  char buffer[16384];
  ssize_t length = TEMP_FAILURE_RETRY(read(isolate->pipe, buffer, sizeof buffer));
  if (length > 0)
    g_string_append_len(isolate->result.bytes, buffer, length);
  return length > 0;
}

// Returns how long the parent may sleep, and notes it if the time is up.
static int64_t check_clock(Isolate *isolate) {
  int64_t now = read_milliseconds(isolate->child, isolate->counts_cpu_time);
  uint64_t clock = isolate->channel->clock;
  if (clock != isolate->clock)
    isolate->clock_start = now;
  isolate->clock = clock;
  if (!(uint32_t)clock)
    return LONGEST_NAP_MILLISECONDS;
  int64_t left = isolate->clock_start + (uint32_t)clock - now;
  isolate->late = left <= 0;
  return left;
}

bool isolate_is_over(const Isolate *isolate) {
  return isolate->child <= 0 || isolate->closed || isolate->late;
}

void isolate_wait(Isolate *const *isolates, size_t count) {
  g_autofree struct pollfd *pipes = g_new0(struct pollfd, count);
  int64_t nap = LONGEST_NAP_MILLISECONDS;
  for (size_t i = 0; i < count; i++) {
    int64_t left = isolate_is_over(isolates[i]) ? 0 : check_clock(isolates[i]);
    nap = CLAMP(left, 0, nap);
    pipes[i] = (struct pollfd){.fd = left > 0 ? isolates[i]->pipe : -1, .events = POLLIN};
  }
  if (poll(pipes, count, nap) <= 0)
    return;
  for (size_t i = 0; i < count; i++)
    if (pipes[i].revents)
      isolates[i]->closed = !receive(isolates[i]);
}

Isolate *isolate_start(IsolatedWork work, void *data, IsolateLimits limits) {
  Isolate *isolate = g_new0(Isolate, 1);
  isolate->result = (Isolated){.end = ISOLATE_NOT_STARTED, .bytes = g_string_new(NULL)};
  isolate->counts_cpu_time = limits.counts_cpu_time;
  Channel *channel =
      mmap(NULL, sizeof *channel, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  isolate->channel = channel == MAP_FAILED ? NULL : channel;
  int ends[2];
  if (!isolate->channel || pipe2(ends, O_CLOEXEC)) {
    isolate->result.code = errno;
    return isolate;
  }
  isolate->pipe = ends[0];
  channel->pipe = ends[1];
  channel_restart_clock(channel, limits.milliseconds);
  fflush(NULL); // or the child would hold a second copy of what is buffered
  pid_t parent = getpid();
  isolate->child = fork();
  isolate->result.code = errno;
  if (isolate->child <= 0)
    close(ends[0]);
  if (isolate->child == 0)
    run_child(channel, work, data, limits, parent);
  close(ends[1]);
  return isolate;
}

pid_t isolate_process(const Isolate *isolate) { return isolate->child; }

GString *isolate_received(Isolate *isolate) { return isolate->result.bytes; }

void isolate_restart_clock(Isolate *isolate, unsigned milliseconds) {
  if (isolate->channel)
    channel_restart_clock(isolate->channel, milliseconds);
}

static void reap(Isolate *isolate) {
  if (!isolate->closed) {
    kill(isolate->child, SIGKILL);
    kill(-isolate->child, SIGKILL); // its process group, if it made one
  }
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(isolate->child, &status, 0));
  fcntl(isolate->pipe, F_SETFL, O_NONBLOCK);
  while (receive(isolate))
    ;
  close(isolate->pipe);
  Isolated *result = &isolate->result;
  result->end = isolate->channel->returned ? ISOLATE_RETURNED
                : isolate->closed          ? ISOLATE_CRASHED
                                           : ISOLATE_TIMED_OUT;
  result->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  result->code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  memcpy(result->note, isolate->channel->note, CHANNEL_NOTE_SIZE);
}

Isolated isolate_finish(Isolate *isolate) {
  if (isolate->child > 0)
    reap(isolate);
  if (isolate->channel)
    munmap(isolate->channel, sizeof *isolate->channel);
  Isolated result = isolate->result;
  g_free(isolate);
  return result;
}

Isolated isolate_run(IsolatedWork work, void *data, IsolateLimits limits) {
  Isolate *isolate = isolate_start(work, data, limits);
  while (!isolate_is_over(isolate))
    isolate_wait(&isolate, 1);
  return isolate_finish(isolate);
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
