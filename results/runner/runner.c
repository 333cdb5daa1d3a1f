// Each case is lowered by itself in a child process, so that one which fails or crashes costs no
// other. The lowered cases are joined into one program, whose `main` runs each in a fork of its
// own. If the runner cannot compile that program, its two halves are tried.
#include "results/runner/runner.h"

#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/ir.h"
#include "core/isolate.h"
#include "results/json.h"
#include "results/runner/harness.h"
#include "results/runner/lowering.h"

enum { LOWERING_MILLISECONDS = 10000, RUNNER_SECONDS = 10, MEGABYTES = 4096 };

// A stock runner's libraries: memref copies, conversions of 16-bit floats, and the small floats.
static const char *const libraries[] = {"c_runner_utils", "float16_utils", "apfloat_wrappers"};

char *runner_tool_path(const char *name) { return g_build_filename(ASSAY_MLIR_TOOLS, name, NULL); }

char *runner_tool_name(const char *name) {
  g_autofree char *versioned = g_strdup_printf("%s-%d", name, ASSAY_MLIR_MAJOR);
  g_autofree char *found = g_find_program_in_path(versioned);
  return found ? g_steal_pointer(&versioned) : runner_tool_path(name);
}

static char *library_option(void) {
  GString *option = g_string_new("--shared-libs");
  for (size_t index = 0; index < G_N_ELEMENTS(libraries); index++)
    g_string_append_printf(option, "%c%s/libmlir_%s.so.%s", index ? ',' : '=', ASSAY_MLIR_LIBRARIES,
                           libraries[index], ASSAY_MLIR_ABI);
  return g_string_free(option, false);
}

// The sentence of a diagnostic, without its place or the source that it quotes.
static json_t *failure(const char *stage, const char *message) {
  const char *mark = strstr(message, "error: ");
  const char *start = mark ? mark + strlen("error: ") : message;
  g_autofree char *reason = g_strndup(start, MIN(strcspn(start, "\n"), 300));
  return json_pack("{s:s, s:o}", "stage", stage, "reason", text_to_json(reason));
}

typedef struct {
  Session *session;
  const RunnerCase *cases;
  size_t count;
  json_t *results; // a case that is lowered and has not yet run has "symbols"
} Batch;

// {"definitions": TEXT, "declarations": {NAME: TEXT}}, since cases may declare the same functions.
static json_t *take_symbols(MlirOperation module) {
  json_t *declarations = json_object();
  g_autoptr(GString) definitions = g_string_new(NULL);
  IR_FOR_EACH_OP(op, ir_block(module, 0)) {
    g_autofree char *text = ir_op_text(op);
    if (!harness_is_declaration(op))
      g_string_append_printf(definitions, "%s\n", text);
    else if (!g_str_has_prefix(ir_symbol_name(op), "put_"))
      json_object_set_new(declarations, ir_symbol_name(op), json_string(text));
  }
  mlirOperationDestroy(module);
  return json_pack("{s:s, s:o}", "definitions", definitions->str, "declarations", declarations);
}

static json_t *lower_case(Session *session, const RunnerCase *subject, size_t index) {
  g_autoptr(GError) error = NULL;
  g_autofree char *label = g_strdup_printf("case%zu", index);
  g_autofree char *ops = harness_write_case(session, subject, label, &error);
  if (!ops)
    return failure("harness", error->message);
  g_autofree char *program = g_strconcat(ops, harness_declarations, lowering_script, NULL);
  MlirOperation module = lowering_run(session, program, &error);
  if (!module.ptr)
    return failure("lowering", error->message);
  // The passes add globals and functions of their own, with the same names in every case.
  g_autofree char *entry = g_strconcat(label, ".main", NULL),
                  *prefix = g_strconcat(label, ".", NULL);
  harness_prefix_symbols(module, prefix, entry);
  return json_pack("{s:o}", "symbols", take_symbols(module));
}

static void lower_remaining(Channel *channel, void *data) {
  const Batch *batch = data;
  for (size_t index = json_array_size(batch->results); index < batch->count; index++) {
    channel_restart_clock(channel, LOWERING_MILLISECONDS);
    json_auto_t *result = lower_case(batch->session, &batch->cases[index], index);
    g_autofree char *line = json_dumps(result, JSON_COMPACT);
    channel_send(channel, line, strlen(line) + 1);
  }
}

static void lower_all(Batch *batch) {
  IsolateLimits limits = {LOWERING_MILLISECONDS, .counts_cpu_time = true, MEGABYTES,
                          .silent = true};
  while (json_array_size(batch->results) < batch->count) {
    g_auto(Isolated) child = isolate_run(lower_remaining, batch, limits);
    const char *end = child.bytes->str + child.bytes->len;
    for (const char *line = child.bytes->str; line + strlen(line) < end; line += strlen(line) + 1)
      json_array_append_new(batch->results, json_loads(line, 0, NULL));
    if (json_array_size(batch->results) < batch->count) {
      g_autofree char *how = isolated_describe(&child);
      g_autofree char *reason = g_strconcat("a pass did not return: ", how, NULL);
      json_array_append_new(batch->results, failure("lowering", reason));
    }
  }
}

// After each case's output comes a line with its wait status.
static const char supervisor[] =
    "llvm.func @fork() -> i32\nllvm.func @wait(!llvm.ptr) -> i32\nllvm.func @_exit(i32)\n"
    "llvm.func @alarm(i32) -> i32\nllvm.func @fflush(!llvm.ptr) -> i32\n"
    "llvm.mlir.global private constant @status_format(\"\\0A== %d\\0A\\00\")\n"
    "llvm.func @supervise(%case: !llvm.ptr) {\n"
    "  %zero = llvm.mlir.constant(0 : i32) : i32\n"
    "  %seconds = llvm.mlir.constant(20 : i32) : i32\n"
    "  %all = llvm.mlir.zero : !llvm.ptr\n"
    "  %cell = llvm.alloca %seconds x i32 : (i32) -> !llvm.ptr\n"
    "  %child = llvm.call @fork() : () -> i32\n"
    "  %is_child = llvm.icmp \"eq\" %child, %zero : i32\n"
    "  llvm.cond_br %is_child, ^child, ^parent\n"
    "^child:\n"
    "  %0 = llvm.call @alarm(%seconds) : (i32) -> i32\n"
    "  llvm.call %case() : !llvm.ptr, () -> ()\n"
    "  %1 = llvm.call @fflush(%all) : (!llvm.ptr) -> i32\n"
    "  llvm.call @_exit(%zero) : (i32) -> ()\n"
    "  llvm.unreachable\n"
    "^parent:\n"
    "  llvm.store %child, %cell : i32, !llvm.ptr\n"
    "  %2 = llvm.call @wait(%cell) : (!llvm.ptr) -> i32\n"
    "  %status = llvm.load %cell : !llvm.ptr -> i32\n"
    "  %format = llvm.mlir.addressof @status_format : !llvm.ptr\n"
    "  %3 = llvm.call @printf(%format, %status) vararg(!llvm.func<i32 (ptr, ...)>)"
    " : (!llvm.ptr, i32) -> i32\n"
    "  %4 = llvm.call @fflush(%all) : (!llvm.ptr) -> i32\n"
    "  llvm.return\n}\n";

// The runner learns the host's data layout only after sizes have been folded under LLVM's default,
// in which wide integers are aligned otherwise.
#define MODULE_START "module attributes {llvm.data_layout = \"e-i64:64-i128:128\"} {\n"

static GString *link_cases(const Batch *batch, const size_t *indices, size_t count) {
  GString *program = g_string_append(g_string_new(MODULE_START), harness_definitions);
  g_string_replace(program, "func.func private", "llvm.func", 0);
  g_string_replace(program, "  return", "  llvm.return", 0);
  g_autoptr(GString) calls = g_string_new(NULL);
  json_auto_t *declarations = json_object();
  for (const size_t *index = indices; index < indices + count; index++) {
    json_t *symbols = field_value(json_array_get(batch->results, *index), "symbols");
    g_string_append(program, field_text(symbols, "definitions"));
    json_object_update(declarations, field_value(symbols, "declarations"));
    g_string_append_printf(calls,
                           "  %%%zu = llvm.mlir.addressof @case%zu.main : !llvm.ptr\n"
                           "  llvm.call @supervise(%%%zu) : (!llvm.ptr) -> ()\n",
                           *index, *index, *index);
  }
  const char *name;
  json_t *text;
  json_object_foreach(declarations, name, text)
    g_string_append_printf(program, "%s\n", json_string_value(text));
  g_string_append_printf(program, "%sllvm.func @main() {\n%s  llvm.return\n}\n}\n", supervisor,
                         calls->str);
  return program;
}

// The runner dies with us, and when it has used up its time.
static void limit_runner(void *data) {
  (void)data;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setrlimit(RLIMIT_CPU, &(struct rlimit){RUNNER_SECONDS, RUNNER_SECONDS});
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

// All that the runner printed, or why it did not start. GIO is avoided: its thread is lost in a
// fork.
static char *start_runner(const GString *program) {
  g_autoptr(GError) error = NULL;
  g_autofree char *input = NULL, *output = NULL, *complaints = NULL;
  g_autofree char *path = runner_tool_path("mlir-runner"), *option = library_option();
  g_auto(GStrv) environment =
      g_environ_setenv(g_get_environ(), "LLVM_DISABLE_SYMBOLIZATION", "1", true);
  int descriptor = g_file_open_tmp("mlir-assay-XXXXXX.mlir", &input, &error);
  if (descriptor < 0)
    return g_strdup(error->message);
  close(descriptor);
  char *command[] = {path, "--O0", "--entry-point-result=void", option, input, NULL};
  bool ran = g_file_set_contents_full(input, program->str, (gssize)program->len, 0, 0600, &error) &&
             g_spawn_sync(NULL, command, environment, 0, limit_runner, NULL, &output, &complaints,
                          NULL, &error);
  unlink(input);
  return ran ? g_strconcat(output, complaints, NULL) : g_strdup(error->message);
}

static json_t *read_case(const char *output, int status) {
  if (status == 0)
    return json_pack("{s:o}", "values", harness_read_output(output));
  return failure("running", WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status)) : "it called exit");
}

static void run_cases(Batch *batch, const size_t *indices, size_t count) {
  g_autoptr(GString) program = link_cases(batch, indices, count);
  g_autofree char *output = start_runner(program);
  g_auto(GStrv) parts = g_strsplit(output, "\n== ", -1);
  if (g_strv_length(parts) == count + 1) {
    for (size_t place = 0; place < count; place++)
      json_array_set_new(batch->results, indices[place],
                         read_case(parts[place], (int)g_ascii_strtoll(parts[place + 1], NULL, 10)));
  } else if (count == 1) {
    json_array_set_new(batch->results, *indices, failure("compiling", output));
  } else {
    run_cases(batch, indices, count / 2);
    run_cases(batch, indices + count / 2, count - count / 2);
  }
}

json_t *runner_run(Session *session, const RunnerCase *cases, size_t count) {
  Batch batch = {session, cases, count, json_array()};
  lower_all(&batch);
  g_autoptr(GArray) lowered = g_array_new(false, false, sizeof(size_t));
  for (size_t index = 0; index < count; index++)
    if (field_value(json_array_get(batch.results, index), "symbols"))
      g_array_append_val(lowered, index);
  if (lowered->len)
    run_cases(&batch, (size_t *)lowered->data, lowered->len);
  return batch.results;
}

char *runner_write_program(Session *session, const RunnerCase *cases, const char *const *labels,
                           size_t count, GError **error) {
  g_autoptr(GString) program = g_string_new(NULL), calls = g_string_new(NULL);
  for (size_t index = 0; index < count; index++) {
    g_autofree char *ops = harness_write_case(session, &cases[index], labels[index], error);
    if (!ops)
      return NULL;
    g_string_append_printf(program, "%s\n", ops);
    g_string_append_printf(calls, "  call @%s.main() : () -> ()\n", labels[index]);
  }
  g_string_append_printf(program, "func.func @main() {\n%s  return\n}\n\n%s", calls->str,
                         harness_definitions);
  g_autofree char *pipeline = lowering_pipeline(program->str), *option = library_option();
  g_autofree char *opt = runner_tool_name("mlir-opt"), *runner = runner_tool_name("mlir-runner");
  return g_strdup_printf("// RUN: %s %%s --pass-pipeline='%s' \\\n"
                         "// RUN: | %s --O0 --entry-point-result=void %s\n\n" MODULE_START
                         "%s%s}\n",
                         opt, pipeline, runner, option, program->str,
                         strstr(pipeline, "transform-interpreter") ? lowering_script : "");
}
