// `apply`: rewrites a file and prints it, as mlir-opt would. Each chunk is done in a child, so a
// crash or hang is an error that names the pattern, and nothing half written comes out.
#include <gio/gio.h>

#include "cli/command.h"
#include "cli/rewriting.h"
#include "core/error.h"
#include "core/ir.h"
#include "core/isolate.h"
#include "verify/rewrite.h"

typedef struct {
  Session *session;
  Rewriter *rewriter;
  const char *name;
  Chunk chunk;
  unsigned hang_milliseconds;
  gboolean emits_bytecode;
  Channel *channel;
} Task;

typedef struct {
  bool has_failed; // and has said why
  char pattern[900], outer[900];
} Note;

static void note_attempt(const Attempt *attempt, void *data) {
  Task *task = data;
  Note *note = channel_note(task->channel);
  bool is_outer = attempt->kind == STEP_PASS || attempt->kind == STEP_TRANSFORM;
  if (attempt->state == ATTEMPT_BEGAN)
    g_strlcpy(is_outer ? note->outer : note->pattern, attempt->name, sizeof note->pattern);
  else
    *note->pattern = '\0';
  if (attempt->state == ATTEMPT_SUCCEEDED)
    channel_restart_clock(task->channel, task->hang_milliseconds);
}

static bool rewrite_and_send(Task *task, GError **error) {
  MlirOperation module = session_parse_chunk(task->session, task->chunk, task->name, error);
  if (!module.ptr)
    return false;
  g_strlcpy(((Note *)channel_note(task->channel))->outer, "the greedy driver or a folder", 100);
  RewriteOptions options = {.tool_milliseconds = task->hang_milliseconds,
                            .observer = {NULL, note_attempt, task}};
  g_autoptr(GPtrArray) results = rewriter_run(task->rewriter, module, &options, error);
  if (!results)
    return false;
  g_autofree char *complaint = session_verify(task->session, module);
  if (complaint) {
    g_set_error(
        error, ASSAY_ERROR, ASSAY_ERROR_DIAGNOSTIC,
        "%s\nmlir-assay: error: the result does not verify; `check` tells which step broke it",
        complaint);
    return false;
  }
  g_autoptr(GString) text = g_string_new(NULL);
  (task->emits_bytecode ? mlirOperationWriteBytecode : mlirOperationPrint)(module, ir_append, text);
  channel_send(task->channel, text->str, text->len);
  return true;
}

static void work(Channel *channel, void *data) {
  Task *task = data;
  task->channel = channel;
  Note *note = channel_note(channel);
  g_strlcpy(note->outer, "MLIR's parser", sizeof note->outer);
  g_autoptr(GError) error = NULL;
  if ((note->has_failed = !rewrite_and_send(task, &error)))
    command_fail(error);
}

static bool apply_to_chunk(Task *task, GString *output) {
  g_auto(Isolated) child =
      isolate_run(work, task, (IsolateLimits){task->hang_milliseconds, .counts_cpu_time = true});
  Note note;
  memcpy(&note, child.note, sizeof note);
  if (child.end != ISOLATE_RETURNED) {
    g_autofree char *how = isolated_describe(&child);
    fprintf(stderr, "%s:%u:1: error: %s %s (%s); `check` tells more\n", task->name,
            task->chunk.line, *note.pattern ? note.pattern : note.outer,
            child.end == ISOLATE_TIMED_OUT ? "hangs" : "crashed", how);
    return false;
  }
  g_string_append_len(output, child.bytes->str, (gssize)child.bytes->len);
  if (!note.has_failed && !task->emits_bytecode)
    g_string_append_c(output, '\n');
  return !note.has_failed;
}

// A file is replaced only by a whole result, as it may be the input.
static Status apply_to_source(Task *task, GBytes *source, bool splits, const char *path) {
  g_autoptr(GArray) chunks = source_chunks(source, splits);
  g_autoptr(GString) output = g_string_new(NULL);
  bool succeeded = true;
  for (unsigned i = 0; i < chunks->len; i++) {
    task->chunk = g_array_index(chunks, Chunk, i);
    g_string_append(output, i ? "// -----\n" : "");
    succeeded &= apply_to_chunk(task, output);
  }
  g_autoptr(GError) error = NULL;
  if (!path || strcmp(path, "-") == 0) {
    fwrite(output->str, 1, output->len, stdout);
  } else if (succeeded) {
    g_autoptr(GFile) file = g_file_new_for_path(path);
    if (!g_file_replace_contents(file, output->str, output->len, NULL, false, 0, NULL, NULL,
                                 &error))
      return command_fail(error);
  }
  return succeeded ? STATUS_FINE : STATUS_BAD_INPUT;
}

static Status run(int count, char **arguments) {
  g_auto(Rewriting) rewriting = {0};
  g_autofree char *output = NULL, *hang_timeout = NULL;
  gboolean splits = false;
  Task task = {.hang_milliseconds = 60000};
  g_autofree GOptionEntry *shared = rewriting_entries(&rewriting, count, arguments);
  const GOptionEntry own[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Write to this file", "FILE"},
      {"emit-bytecode", 0, 0, G_OPTION_ARG_NONE, &task.emits_bytecode, "Write bytecode"},
      {"split-input-file", 0, 0, G_OPTION_ARG_NONE, &splits,
       "Take each part between `// -----` lines by itself"},
      {"hang-timeout", 0, 0, G_OPTION_ARG_STRING, &hang_timeout,
       "How long one step or one start of a tool may take (default: 60s)", "TIME"},
      {0},
  };
  g_autoptr(GError) error = NULL;
  if (!command_parse(&apply_command, "FILE", (const GOptionEntry *[]){shared, own, NULL}, &count,
                     &arguments, &error) ||
      !option_to_milliseconds("--hang-timeout", hang_timeout, &task.hang_milliseconds, &error))
    return command_fail(error);
  g_autofree char *path = count == 1 ? rewriting_take_payload(&rewriting) : g_strdup(arguments[1]);
  if (!path || count > 2)
    return command_fail_usage("apply takes one file, or `-` for standard input");
  if (splits && task.emits_bytecode)
    return command_fail_usage(
        "bytecode holds one module, so --emit-bytecode cannot go with --split-input-file");

  g_auto(Recipe) recipe = {0};
  g_autoptr(Session) session = task.session = session_new();
  g_autoptr(Catalogue) catalogue = catalogue_new(session);
  if (!rewriting_to_recipe(&rewriting, &recipe, &error) ||
      !rewriting_prepare(&rewriting, session, catalogue, &error))
    return command_fail(error);
  g_autoptr(Rewriter) rewriter = task.rewriter = rewriter_new(session, catalogue, &recipe, &error);
  g_autoptr(GBytes) source = rewriter ? source_read(path, &error) : NULL;
  if (!source)
    return command_fail(error);
  session_show_remarks(session);
  task.name = source_name(path);
  return apply_to_source(&task, source, splits, output);
}

const Command apply_command = {"apply", "Rewrite a file and print the result", run};
