// A child does the run, sends each result as a line of JSON, and keeps a note of what it is doing.
// If it dies, the note says whom to blame, and a new child takes on the functions that are left.
#include "verify/rewrite_run.h"

#include "core/bridge/ir.h"
#include "core/error.h"
#include "core/ir.h"
#include "core/isolate.h"

enum {
  DEFAULT_HANG_MILLISECONDS = 10000,
  CHECKER_GRACE_MILLISECONDS = 120000, // beyond the solver's time
  MEMORY_MEGABYTES = 8192,
};

typedef struct {
  char name[400], root[100]; // the name is empty if nothing of the sort is running
} Activity;

typedef struct {
  RewritePhase phase;
  unsigned function; // from 1; 0 if it is not known
  unsigned steps;    // of all functions
  bool is_verifying; // the result of `pattern`
  Activity pattern;
  Activity outer; // a pass or transform op
  Activity rule;  // of tracking, which runs inside a pattern or folder
} Note;
_Static_assert(sizeof(Note) <= CHANNEL_NOTE_SIZE, "the note must fit");

typedef struct {
  RewriteRun *run; // the parent's, which collects the results
  unsigned hang_milliseconds;
  bool *is_wanted; // for each function, by this child
  // To find a folder that crashed: after this many steps, try each op of this function.
  unsigned probe_steps, probe_function;
  Channel *channel;
  Note *note;
  RewriteRun *own; // the child's
} Job;

static bool takes_whole_module(const Rewriter *rewriter) {
  return !rewriter->tool && !rewriter_takes_functions_singly(rewriter);
}

// The child.

static void set_activity(Activity *activity, const char *name, const char *root) {
  g_strlcpy(activity->name, name, sizeof activity->name);
  g_strlcpy(activity->root, root, sizeof activity->root);
}

static void note_function(Job *job, const char *name) {
  const Entry *entry = job->own->only ? job->own->only : rewrite_find(job->own, name);
  job->note->function = entry ? rewrite_index(job->own, entry) + 1 : 0;
}

static void note_attempt(const Attempt *attempt, void *data) {
  Job *job = data;
  bool is_outer = attempt->kind == STEP_PASS || attempt->kind == STEP_TRANSFORM;
  bool begins = attempt->state == ATTEMPT_BEGAN;
  if (begins || !is_outer) // what follows a pass is its verifier
    set_activity(is_outer ? &job->note->outer : &job->note->pattern, begins ? attempt->name : "",
                 attempt->root);
  if (begins)
    note_function(job, attempt->function);
}

// A tool has a limit of its own.
static void restart_clock(Job *job) {
  unsigned milliseconds = job->note->phase == PHASE_CHECKING
                              ? job->run->options->solver_milliseconds + CHECKER_GRACE_MILLISECONDS
                          : job->run->rewriter->tool ? 0
                                                     : job->hang_milliseconds;
  channel_restart_clock(job->channel, milliseconds);
}

static void note_phase(RewritePhase phase, void *data) {
  Job *job = data;
  job->note->phase = phase;
  restart_clock(job);
}

static MlirWalkResult try_folder(MlirOperation op, void *data) {
  Job *job = data;
  g_autofree char *name = g_strconcat("fold:", ir_name(op), NULL);
  set_activity(&job->note->pattern, name, ir_name(op));
  bridge_op_fold(op);
  return MlirWalkResultAdvance;
}

G_NORETURN static void probe(Job *job, MlirOperation function) {
  mlirOperationWalk(function, try_folder, job, MlirWalkPostOrder);
  set_activity(&job->note->pattern, "", "");
  _Exit(EXIT_SUCCESS);
}

static void note_verifying(const Step *step, void *data) {
  Job *job = data;
  note_function(job, step->function);
  set_activity(&job->note->pattern, step->name, step->root);
  job->note->is_verifying = true;
}

static void note_tracking(const char *rule, void *data) {
  Activity *activity = &((Job *)data)->note->rule;
  *activity->name = '\0';
  if (rule)
    g_snprintf(activity->name, sizeof activity->name, "tracking:%s", rule);
}

static bool note_step(const Step *step, void *data) {
  Job *job = data;
  set_activity(&job->note->pattern, "", "");
  job->note->is_verifying = false;
  note_function(job, step->function);
  restart_clock(job);
  if (++job->note->steps == job->probe_steps && job->probe_function && step->after.function.ptr)
    probe(job, step->after.function);
  return true;
}

static void note_beginning(RewriteRun *run, const Entry *entry) {
  Job *job = run->data;
  job->note->function = rewrite_index(run, entry) + 1;
  job->note->steps = 0;
  restart_clock(job);
}

static void send_json(Job *job, json_t *object) {
  char *line = json_dumps(object, JSON_COMPACT);
  channel_send(job->channel, line, strlen(line));
  channel_send(job->channel, "\n", 1);
  free(line);
  json_decref(object);
}

static void send_result(RewriteRun *run, const Entry *entry) {
  send_json(run->data, json_pack("{s:i, s:b, s:o}", "index", rewrite_index(run, entry), "final",
                                 entry->is_final, "result", rewrite_result_pack(entry->result)));
}

static void work(Channel *channel, void *data) {
  Job *job = data;
  Rewriter *rewriter = job->run->rewriter;
  RewriteOptions options = *job->run->options;
  options.observer = (Observer){note_step, note_attempt, job, note_verifying, note_tracking};
  options.judged = NULL;
  options.phase = note_phase;
  RewriteRun run;
  rewrite_begin(&run, rewriter, job->run->module, &options);
  run.begins = note_beginning;
  run.reports = send_result;
  run.data = job;
  job->own = &run;
  job->channel = channel;
  job->note = channel_note(channel);
  restart_clock(job);
  if (job->probe_function && job->probe_steps == 0)
    probe(job, rewrite_entry(&run, job->probe_function - 1)->op);

  for (unsigned i = 0; i < run.entries->len; i++)
    if ((rewrite_entry(&run, i)->is_skipped = !job->is_wanted[i]) && takes_whole_module(rewriter))
      function_drop_body(rewrite_entry(&run, i)->op);
  GError *error = NULL;
  if (!rewrite_execute(&run, &error)) {
    g_autofree char *message = g_utf8_make_valid(error->message, -1);
    send_json(job, json_pack("{s:s, s:i}", "error", message, "code",
                             error->domain == ASSAY_ERROR ? error->code : ASSAY_ERROR_USAGE));
  }
}

// The parent.

static Isolated start_child(Job *job) {
  return isolate_run(work, job,
                     (IsolateLimits){.counts_cpu_time = true,
                                     .megabytes = job->run->rewriter->tool ? 0 : MEMORY_MEGABYTES,
                                     .silent = job->run->options->is_quiet,
                                     .stays_within = true});
}

static bool take_results(RewriteRun *run, const GString *bytes, GError **error) {
  bool succeeded = true;
  for (const char *line = bytes->str, *end; (end = strchr(line, '\n')); line = end + 1) {
    json_t *object = json_loadb(line, end - line, JSON_ALLOW_NUL, NULL), *result;
    int number, is_final;
    const char *message;
    if (!json_unpack(object, "{s:i, s:b, s:o}", "index", &number, "final", &is_final, "result",
                     &result)) {
      rewrite_result_unpack(rewrite_entry(run, number)->result, result);
      rewrite_entry(run, number)->is_final = is_final;
    } else if (!json_unpack(object, "{s:s, s:i}", "error", &message, "code", &number)) {
      g_set_error_literal(error, ASSAY_ERROR, number, message);
      succeeded = false;
    }
    json_decref(object);
  }
  return succeeded;
}

// MLIR does not say which op it is folding. So the run is repeated, as far as it got, and the
// folders are then called one by one.
static Activity find_culprit(const Job *job, const Note *note) {
  const Recipe *recipe = &job->run->rewriter->recipe;
  if (*note->rule.name)
    return note->rule;
  if (*note->pattern.name)
    return note->pattern;
  if (note->function && !recipe->tool && !job->run->rewriter->other.ptr) {
    g_autofree bool *is_wanted = g_memdup2(job->is_wanted, job->run->entries->len);
    for (unsigned i = 0;
         rewriter_takes_functions_singly(job->run->rewriter) && i < job->run->entries->len; i++)
      is_wanted[i] = i + 1 == note->function;
    Job prober = {job->run, job->hang_milliseconds, is_wanted, note->steps, note->function};
    g_auto(Isolated) probed = start_child(&prober);
    Note last;
    memcpy(&last, probed.note, sizeof last);
    if (g_str_has_prefix(last.pattern.name, "fold:"))
      return last.pattern;
  }
  return *note->outer.name ? note->outer : (Activity){"greedy-driver", ""};
}

static void blame(const Job *job, Entry *entry, const Isolated *child, const Note *note) {
  g_autofree char *how = isolated_describe(child);
  const Rewriter *rewriter = job->run->rewriter;
  FaultKind earlier = entry->result->outcome.kind;
  if (note->phase == PHASE_CHECKING || rewriter->other.ptr || rewriter->tool) {
    rewrite_conclude(job->run, entry, FAULT_NONE, NULL, NULL,
                     g_strdup_printf("mlir-assay's own checker failed (%s): that is a bug in "
                                     "mlir-assay, and says nothing of the rewrite",
                                     how));
  } else if (earlier == FAULT_INVALID_IR || earlier == FAULT_DANGLING_HANDLE ||
             earlier == FAULT_NO_CONVERGENCE) {
    entry->is_final = true; // MLIR's driver cannot be stopped, and went on with broken IR
  } else {
    Activity culprit = find_culprit(job, note);
    bool hangs = child->end == ISOLATE_TIMED_OUT;
    rewrite_conclude(job->run, entry, hangs ? FAULT_HANG : FAULT_CRASH, culprit.name, culprit.root,
                     hangs ? g_strdup_printf("it did not finish within %g s of CPU time",
                                             job->hang_milliseconds / 1000.0)
                           : g_strdup_printf("%s crashed (%s)",
                                             note->is_verifying ? "verifying its result" : "it",
                                             how));
  }
}

static unsigned count_pending(const Job *job) {
  unsigned pending = 0;
  for (unsigned i = 0; i < job->run->entries->len; i++)
    pending += job->is_wanted[i] &= !rewrite_entry(job->run, i)->is_final;
  return pending;
}

static bool solve(Job *job, GError **error);

// A pass or script died in no known function. Returns whether a half of them is enough to kill it.
static bool blame_halves(const Job *job, unsigned pending) {
  unsigned count = job->run->entries->len;
  bool found = false;
  for (int half = 0; half < 2; half++) {
    g_autofree bool *is_wanted = g_new0(bool, count);
    for (unsigned i = 0, seen = 0; i < count; i++)
      is_wanted[i] = job->is_wanted[i] && (seen++ >= pending / 2) == half;
    solve(&(Job){job->run, job->hang_milliseconds, is_wanted}, NULL);
  }
  for (unsigned i = 0; i < count; i++) {
    FaultKind kind = rewrite_entry(job->run, i)->result->outcome.kind;
    found |= job->is_wanted[i] && (kind == FAULT_CRASH || kind == FAULT_HANG);
  }
  return found;
}

static void assign_death(Job *job, const Isolated *child) {
  Note note;
  memcpy(&note, child->note, sizeof note);
  unsigned pending = count_pending(job);
  // Between patterns, a driver that has the whole module may have moved on to any function.
  bool is_sure = *note.pattern.name || note.phase == PHASE_CHECKING ||
                 !takes_whole_module(job->run->rewriter) ||
                 g_str_has_suffix(note.outer.root, ".func");
  if (is_sure && note.function && job->is_wanted[note.function - 1]) {
    blame(job, rewrite_entry(job->run, note.function - 1), child, &note);
    return;
  }
  if (pending > 1 && blame_halves(job, pending))
    return;
  for (unsigned i = 0; i < job->run->entries->len; i++) {
    note.function = pending == 1 ? i + 1 : 0;
    if (job->is_wanted[i])
      blame(job, rewrite_entry(job->run, i), child, &note);
  }
}

static bool solve(Job *job, GError **error) {
  do {
    g_auto(Isolated) child = start_child(job);
    bool is_unexplained = child.end != ISOLATE_RETURNED && job->run->entries->len == 0;
    if (child.end == ISOLATE_NOT_STARTED || is_unexplained) {
      g_autofree char *how = isolated_describe(&child);
      g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT, "the rewrite failed: %s", how);
      return false;
    }
    if (!take_results(job->run, child.bytes, error))
      return false;
    if (child.end != ISOLATE_RETURNED)
      assign_death(job, &child);
  } while (count_pending(job));
  return true;
}

GPtrArray *rewriter_run_isolated(Rewriter *rewriter, MlirOperation module,
                                 const RewriteOptions *options, unsigned hang_milliseconds,
                                 GError **error) {
  g_auto(RewriteRun) run;
  rewrite_begin(&run, rewriter, module, options);
  g_autofree bool *is_wanted = g_new(bool, run.entries->len + 1);
  memset(is_wanted, true, run.entries->len + 1);
  Job job = {&run, hang_milliseconds ? hang_milliseconds : DEFAULT_HANG_MILLISECONDS, is_wanted};
  g_autoptr(GError) failure = NULL;
  bool has_results = solve(&job, &failure);
  for (unsigned i = 0; i < run.entries->len; i++)
    has_results |= rewrite_entry(&run, i)->is_final;
  if (!has_results) {
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
  }
  // A script may fail for want of a function that had to be left out.
  g_autofree char *headline = failure ? diagnostics_headline(failure->message) : NULL;
  for (unsigned i = 0; i < run.entries->len; i++)
    if (!rewrite_entry(&run, i)->is_final)
      rewrite_conclude(&run, rewrite_entry(&run, i), FAULT_NONE, NULL, NULL,
                       g_strdup_printf("the rewrite ended early: %s", headline));
  return rewrite_take_results(&run);
}
