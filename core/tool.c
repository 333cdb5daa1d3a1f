// The tool's three streams are files in memory, so nothing has to be fed or drained while it runs.
// An isolated child starts it and waits, in a process group that a timeout kills as a whole.
#include "core/tool.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/error.h"
#include "core/isolate.h"
#include "core/source.h"

enum { STREAMS = 3, MAXIMUM_OUTPUT_BYTES = 4 * SOURCE_MAXIMUM_MEGABYTES << 20 };

typedef struct {
  char **command;
  int streams[STREAMS];
} Launch;

typedef struct {
  int start_error, status;
} Ending;

char **tool_parse_command(const char *command, GError **error) {
  g_auto(GStrv) words = NULL;
  g_autoptr(GError) cause = NULL;
  if (!g_shell_parse_argv(command, NULL, &words, &cause)) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "in the tool's command: %s", cause->message);
    return NULL;
  }
  g_autofree char *path = g_find_program_in_path(words[0]);
  if (path)
    return g_steal_pointer(&words);
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT,
              "cannot find a program '%s' that can be run", words[0]);
  return NULL;
}

const char *tool_name(char *const *command) {
  g_autofree char *program = g_path_get_basename(command[0]);
  g_autofree char *name = g_strconcat("tool:", program, NULL);
  return g_intern_string(name);
}

void tool_execute(char **command, const int streams[STREAMS]) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){MAXIMUM_OUTPUT_BYTES, MAXIMUM_OUTPUT_BYTES});
  // LLVM's programs otherwise spend seconds on the names in a stack trace that nobody reads.
  g_setenv("LLVM_DISABLE_SYMBOLIZATION", "1", false);
  for (int i = 0; i < STREAMS; i++)
    dup2(streams[i], i);
  execvp(command[0], command);
}

static void launch_and_wait(Channel *channel, void *data) {
  const Launch *launch = data;
  Ending *ending = channel_note(channel);
  setpgid(0, 0);
  pid_t tool = fork();
  if (tool == 0) {
    tool_execute(launch->command, launch->streams);
    ending->start_error = errno;
    _exit(EXIT_FAILURE);
  }
  if (tool < 0)
    ending->start_error = errno;
  else
    TEMP_FAILURE_RETRY(waitpid(tool, &ending->status, 0));
}

static GString *read_stream(int stream) {
  struct stat status;
  GString *text = g_string_new(NULL);
  g_string_set_size(text, fstat(stream, &status) == 0 ? status.st_size : 0);
  ssize_t length = pread(stream, text->str, text->len, 0);
  return g_string_truncate(text, MAX(length, 0));
}

static bool open_streams(Launch *launch, const char *input) {
  for (int i = 0; i < STREAMS; i++)
    launch->streams[i] = memfd_create("mlir-assay", MFD_CLOEXEC);
  return launch->streams[STREAMS - 1] >= 0 &&
         pwrite(launch->streams[0], input, strlen(input), 0) == (ssize_t)strlen(input);
}

// A wrapper script reports its program's signal as a status above 128.
static void describe_end(ToolRun *run, Isolated *isolated, int status) {
  if (isolated->end == ISOLATE_RETURNED) {
    isolated->end = ISOLATE_CRASHED;
    isolated->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    isolated->code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  }
  run->how = isolated_describe(isolated);
  run->end = isolated->end == ISOLATE_TIMED_OUT         ? TOOL_TIMED_OUT
             : isolated->signal || isolated->code > 128 ? TOOL_CRASHED
             : isolated->code                           ? TOOL_REFUSED
                                                        : TOOL_SUCCEEDED;
}

static void collect(ToolRun *run, const Launch *launch, Isolated *isolated, int status) {
  describe_end(run, isolated, status);
  run->output = read_stream(launch->streams[STDOUT_FILENO]);
  run->errors = g_string_free(read_stream(launch->streams[STDERR_FILENO]), false);
}

static void close_streams(const Launch *launch) {
  for (int i = 0; i < STREAMS; i++)
    close(launch->streams[i]);
}

bool tool_run_served(ToolServer *server, const char *input, unsigned milliseconds, ToolRun *run) {
  Launch launch = {};
  Isolated isolated = {};
  int status = 0;
  bool has_run = open_streams(&launch, input) &&
                 tool_server_run(server, launch.streams, milliseconds, &isolated.end, &status);
  if (has_run)
    collect(run, &launch, &isolated, status);
  close_streams(&launch);
  return has_run;
}

bool tool_run(char **command, const char *input, unsigned milliseconds, ToolRun *run,
              GError **error) {
  Launch launch = {command};
  Ending ending = {0};
  if (open_streams(&launch, input)) {
    g_auto(Isolated) isolated =
        isolate_run(launch_and_wait, &launch, (IsolateLimits){milliseconds});
    memcpy(&ending, isolated.note, sizeof ending);
    if (isolated.end == ISOLATE_NOT_STARTED)
      ending.start_error = isolated.code;
    collect(run, &launch, &isolated, ending.status);
  } else {
    ending.start_error = errno;
  }
  close_streams(&launch);
  if (ending.start_error)
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT, "cannot start '%s': %s", command[0],
                g_strerror(ending.start_error));
  return !ending.start_error;
}

void tool_run_clear(ToolRun *run) {
  if (run->output)
    g_string_free(run->output, true);
  g_free(run->errors);
  g_free(run->how);
  *run = (ToolRun){0};
}
