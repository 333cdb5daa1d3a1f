// A child parses its chunk, so a crash of the parser costs one job, and each chunk gets a context
// as fresh as mlir-opt would give it. It answers with a line of JSON for each function.
#include "cli/check_jobs.h"

#include <sys/stat.h>
#include <unistd.h>

#include "cli/lit_file.h"
#include "core/error.h"
#include "core/functions.h"
#include "core/ir.h"
#include "core/isolate.h"

typedef struct {
  const CheckPlan *plan;
  const char *name, *other_name; // the second is set for a pair
  Chunk chunk, other_chunk;
  const LitRun *run; // or null
  char *obstacle;    // why it cannot be run, or null
  Isolate *child;
  Isolated answer; // has bytes once the job is over
} Job;

static void clear_job(void *job) { g_free(((Job *)job)->obstacle); }

static void unref_bytes(void *bytes) { g_bytes_unref(bytes); }

static void unref_array(void *array) { g_array_unref(array); }

void check_plan_begin(CheckPlan *plan) {
  plan->jobs = g_array_new(false, false, sizeof(Job));
  g_array_set_clear_func(plan->jobs, clear_job);
  plan->sources = g_ptr_array_new_with_free_func(unref_bytes);
  plan->names = g_ptr_array_new_with_free_func(g_free);
  plan->runs = g_ptr_array_new_with_free_func(unref_array);
}

void check_plan_clear(CheckPlan *plan) {
  g_array_unref(plan->jobs);
  g_ptr_array_unref(plan->sources);
  g_ptr_array_unref(plan->names);
  g_ptr_array_unref(plan->runs);
  recipe_clear(&plan->recipe);
}

// Making jobs.

static GBytes *keep_source(CheckPlan *plan, const char *path, const char **name, GError **error) {
  g_ptr_array_add(plan->names, g_strdup(source_name(path)));
  *name = plan->names->pdata[plan->names->len - 1];
  GBytes *source = source_read(path, error);
  if (source)
    g_ptr_array_add(plan->sources, source);
  return source;
}

bool check_plan_add_pair(CheckPlan *plan, const char *before, const char *after, GError **error) {
  Job job = {plan};
  GBytes *source = keep_source(plan, before, &job.name, error);
  GBytes *other = source ? keep_source(plan, after, &job.other_name, error) : NULL;
  if (!other)
    return false;
  g_autoptr(GArray) chunks = source_chunks(source, plan->splits);
  g_autoptr(GArray) other_chunks = source_chunks(other, plan->splits);
  for (unsigned i = 0; i < chunks->len; i++) {
    job.chunk = g_array_index(chunks, Chunk, i);
    job.other_chunk =
        i < other_chunks->len ? g_array_index(other_chunks, Chunk, i) : (Chunk){"", 0, 1};
    g_array_append_val(plan->jobs, job);
  }
  return true;
}

static bool expects_error(Chunk chunk) {
  return memmem(chunk.bytes, chunk.length, "expected-error", strlen("expected-error"));
}

static void add_chunks(CheckPlan *plan, Job job, GBytes *source) {
  g_autoptr(GArray) chunks = source_chunks(source, plan->splits || (job.run && job.run->splits));
  for (unsigned i = 0; i < chunks->len; i++) {
    job.chunk = g_array_index(chunks, Chunk, i);
    if (!job.run || !expects_error(job.chunk))
      g_array_append_val(plan->jobs, job);
  }
}

static bool add_file(CheckPlan *plan, const char *path, bool is_named, GError **error) {
  Job job = {plan, .chunk.line = 1};
  g_autoptr(GError) unreadable = NULL;
  GBytes *source = keep_source(plan, path, &job.name, is_named ? error : &unreadable);
  if (unreadable) {
    job.obstacle = g_strdup(unreadable->message);
    g_array_append_val(plan->jobs, job);
  }
  if (!source)
    return !is_named;
  if (plan->rewriter) {
    add_chunks(plan, job, source);
    return true;
  }
  GArray *runs =
      lit_file_read_runs(path, g_bytes_get_size(source) ? g_bytes_get_data(source, NULL) : "");
  g_ptr_array_add(plan->runs, runs);
  for (unsigned i = 0; i < runs->len; i++) {
    job.run = &g_array_index(runs, LitRun, i);
    if (!job.run->obstacle) {
      add_chunks(plan, job, source);
      continue;
    }
    Job blocked = {plan, job.name, .chunk.line = job.run->line, .run = job.run,
                   .obstacle =
                       g_strconcat("cannot follow this RUN line: ", job.run->obstacle, NULL)};
    g_array_append_val(plan->jobs, blocked);
  }
  if (runs->len == 0 && is_named)
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "'%s' has no RUN line that rewrites it; give a second file to compare it with, or "
                "one of --patterns, --transform, --pass-pipeline and --tool",
                job.name);
  return runs->len || !is_named;
}

static int compare_paths(const void *left, const void *right) {
  return strcmp(*(char *const *)left, *(char *const *)right);
}

// Links to folders are not followed, so there can be no loop.
static bool add_folder(CheckPlan *plan, const char *folder, GError **error) {
  g_autoptr(GDir) listing = g_dir_open(folder, 0, error);
  if (!listing)
    return false;
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; (name = g_dir_read_name(listing));)
    if (*name != '.')
      g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  g_ptr_array_sort(paths, compare_paths);
  for (unsigned i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
      if (!add_folder(plan, path, error))
        return false;
    } else if (g_str_has_suffix(path, ".mlir") && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
      add_file(plan, path, false, NULL);
    }
  }
  return true;
}

bool check_plan_add_path(CheckPlan *plan, const char *path, GError **error) {
  return g_file_test(path, G_FILE_TEST_IS_DIR) ? add_folder(plan, path, error)
                                               : add_file(plan, path, true, error);
}

// The child. It frees nothing, as it is about to end.

static Rewriter *make_rewriter(const Job *job, GError **error) {
  const CheckPlan *plan = job->plan;
  if (job->other_name) {
    MlirOperation after =
        session_parse_chunk(plan->session, job->other_chunk, job->other_name, error);
    return after.ptr ? rewriter_new_for_pair(plan->session, after) : NULL;
  }
  if (!job->run)
    return plan->rewriter;
  Recipe recipe = plan->recipe;
  recipe.script = job->run->recipe.script;
  recipe.pipeline = job->run->recipe.pipeline;
  recipe.tool = job->run->recipe.tool;
  return rewriter_new(plan->session, plan->catalogue, &recipe, error);
}

static json_t *describe_function(const Job *job, const RewriteResult *result,
                                 MlirOperation function) {
  json_t *object = rewrite_result_to_json(result);
  MlirLocation location = mlirOperationGetLocation(function);
  bool is_here = mlirLocationIsAFileLineColRange(location) &&
                 strcmp(mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location)).data,
                        job->name) == 0;
  g_autofree char *name = g_utf8_make_valid(job->name, -1);
  json_object_set_new(object, "file", json_string(name));
  json_object_set_new(
      object, "line",
      json_integer(is_here ? (unsigned)mlirLocationFileLineColRangeGetStartLine(location)
                           : job->chunk.line));
  if (job->run)
    json_object_set_new(object, "run", json_string(job->run->flags));
  return object;
}

static bool check_chunk(Channel *channel, const Job *job, GError **error) {
  const CheckPlan *plan = job->plan;
  if (job->run && job->run->allows_unregistered)
    mlirContextSetAllowUnregisteredDialects(session_context(plan->session), true);
  MlirOperation module = session_parse_chunk(plan->session, job->chunk, job->name, error);
  Rewriter *rewriter = module.ptr ? make_rewriter(job, error) : NULL;
  if (!rewriter)
    return false;
  *(bool *)channel_note(channel) = true;
  channel_restart_clock(channel, 0);
  GArray *functions = functions_collect(module);
  if (functions->len == 0)
    return true;
  RewriteOptions options = plan->options;
  options.checker = checker_new(&plan->checking);
  // A script's `transform.print` must not end up among the verdicts.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  GPtrArray *results =
      rewriter_run_isolated(rewriter, module, &options, plan->hang_milliseconds, error);
  for (unsigned i = 0; results && i < results->len; i++) {
    char *line = json_dumps(
        describe_function(job, results->pdata[i], g_array_index(functions, NamedFunction, i).op),
        JSON_COMPACT);
    channel_send(channel, line, strlen(line));
    channel_send(channel, "\n", 1);
  }
  return results;
}

// An error follows the lines, after a NUL and a byte for its code.
static void work(Channel *channel, void *job) {
  GError *error = NULL;
  if (check_chunk(channel, job, &error))
    return;
  channel_send(channel, (char[]){'\0', g_error_matches(error, ASSAY_ERROR, ASSAY_ERROR_DIAGNOSTIC)},
               2);
  channel_send(channel, error->message, strlen(error->message));
}

// The parent.

static void report_job(const Job *job, CheckReport *report) {
  CheckPlace place = {job->name, job->chunk.line};
  if (job->obstacle) {
    check_report_failure(report, place, job->obstacle, false);
    return;
  }
  const GString *bytes = job->answer.bytes;
  for (const char *line = bytes->str, *end; (end = strchr(line, '\n')); line = end + 1) {
    json_t *result = json_loadb(line, end - line, JSON_ALLOW_NUL, NULL);
    check_report_function(report, result);
    json_decref(result);
  }
  size_t length = strlen(bytes->str);
  if (job->answer.end != ISOLATE_RETURNED) {
    g_autofree char *how = isolated_describe(&job->answer);
    g_autofree char *message = g_strdup_printf(
        "%s failed (%s)", *job->answer.note ? "mlir-assay itself" : "MLIR's parser", how);
    check_report_failure(report, place, message, false);
  } else if (length < bytes->len) {
    check_report_failure(report, place, bytes->str + length + 2, bytes->str[length + 1]);
  }
}

static void collect_finished(GPtrArray *running) {
  g_autofree Isolate **children = g_new(Isolate *, running->len);
  for (unsigned i = 0; i < running->len; i++)
    children[i] = ((Job *)running->pdata[i])->child;
  isolate_wait(children, running->len);
  for (unsigned i = running->len; i-- > 0;)
    if (isolate_is_over(children[i])) {
      Job *job = g_ptr_array_steal_index(running, i);
      job->answer = isolate_finish(job->child);
    }
}

void check_plan_run(CheckPlan *plan, unsigned parallel, CheckReport *report) {
  g_autoptr(GPtrArray) running = g_ptr_array_new();
  for (unsigned started = 0, reported = 0; reported < plan->jobs->len;) {
    for (; started < plan->jobs->len && running->len < parallel; started++) {
      Job *job = &g_array_index(plan->jobs, Job, started);
      if (job->obstacle)
        continue;
      job->child = isolate_start(
          work, job, (IsolateLimits){SESSION_PARSER_MILLISECONDS, .counts_cpu_time = true});
      g_ptr_array_add(running, job);
    }
    Job *next = &g_array_index(plan->jobs, Job, reported);
    if (!next->obstacle && !next->answer.bytes) {
      collect_finished(running);
      continue;
    }
    report_job(next, report);
    isolated_clear(&next->answer);
    reported++;
  }
}
