// Judges each step and folds its outcome into the function's result. Refinement is transitive, so
// a function is as good as its worst step. Judging goes on past a lesser fault, such as a wrong
// handle, since a wrong result may follow.
#include "verify/rewrite_run.h"

#include "core/bridge/ir.h"
#include "core/ir.h"

void rewrite_begin(RewriteRun *run, Rewriter *rewriter, MlirOperation module,
                   const RewriteOptions *options) {
  *run = (RewriteRun){rewriter, options, module};
  g_autoptr(GArray) functions = functions_collect(module);
  run->entries = g_array_sized_new(false, false, sizeof(Entry), functions->len);
  run->by_name = functions->len == 1 ? NULL : g_hash_table_new(g_str_hash, g_str_equal);
  for (unsigned i = 0; options->checker && i < functions->len; i++) {
    NamedFunction *function = &g_array_index(functions, NamedFunction, i);
    Entry entry = {rewrite_result_new(g_steal_pointer(&function->name)), function->op,
                   options->solver_milliseconds * INT64_C(1000)};
    g_array_append_val(run->entries, entry);
    if (run->by_name)
      g_hash_table_insert(run->by_name, entry.result->function, GUINT_TO_POINTER(i + 1));
  }
}

void rewrite_clear(RewriteRun *run) {
  for (unsigned i = 0; i < run->entries->len; i++)
    rewrite_result_free(rewrite_entry(run, i)->result);
  g_array_unref(run->entries);
  g_clear_pointer(&run->by_name, g_hash_table_unref);
  if (run->original.ptr)
    mlirOperationDestroy(run->original);
}

static void free_result(void *result) { rewrite_result_free(result); }

GPtrArray *rewrite_take_results(RewriteRun *run) {
  GPtrArray *results = g_ptr_array_new_full(run->entries->len, free_result);
  for (unsigned i = 0; i < run->entries->len; i++)
    g_ptr_array_add(results, g_steal_pointer(&rewrite_entry(run, i)->result));
  return results;
}

Entry *rewrite_find(const RewriteRun *run, const char *name) {
  if (!run->by_name)
    return run->entries->len && strcmp(rewrite_entry(run, 0)->result->function, name) == 0
               ? rewrite_entry(run, 0)
               : NULL;
  unsigned place = GPOINTER_TO_UINT(g_hash_table_lookup(run->by_name, name));
  return place ? rewrite_entry(run, place - 1) : NULL;
}

static bool is_wrong_result(const Outcome *outcome) {
  return outcome->verdict == VERDICT_REFUTED && outcome->kind <= FAULT_NEW_POISON;
}

// Among wrong results, one that holds under every reading is the graver.
static int rank_fault(const Outcome *outcome) {
  return is_wrong_result(outcome) ? outcome->depends_on != 0 : (int)outcome->kind;
}

static bool is_worse(const Outcome *outcome, const Outcome *than) {
  if (outcome->verdict != than->verdict)
    return outcome->verdict > than->verdict;
  return outcome->verdict == VERDICT_REFUTED && rank_fault(outcome) < rank_fault(than);
}

// Takes the outcome, and returns whether it is now the function's.
static bool merge(RewriteResult *result, Outcome *outcome, const char *pattern, const char *root) {
  Readings assumes = result->outcome.assumes | outcome->assumes;
  unsigned uncompared = result->outcome.uncompared_handles + outcome->uncompared_handles;
  bool replaces = is_worse(outcome, &result->outcome);
  if (replaces) {
    outcome_clear(&result->outcome);
    result->outcome = *outcome;
    *outcome = (Outcome){0};
    bool is_blamed = result->outcome.verdict > VERDICT_PROVED;
    result->pattern = result->step = is_blamed ? g_intern_string(pattern) : NULL;
    result->root_op = result->pattern ? g_intern_string(root) : NULL;
    g_clear_pointer(&result->before, g_free);
    g_clear_pointer(&result->after, g_free);
  }
  result->outcome.assumes = assumes;
  result->outcome.uncompared_handles = uncompared;
  return replaces;
}

static void enter_phase(const RewriteRun *run, RewritePhase phase) {
  if (run->options->phase)
    run->options->phase(phase, run->options->observer.data);
}

static MlirWalkResult count_op(MlirOperation op, void *counts) {
  int count = GPOINTER_TO_INT(g_hash_table_lookup(counts, ir_name(op)));
  g_hash_table_insert(counts, (char *)ir_name(op), GINT_TO_POINTER(count + 1));
  return MlirWalkResultAdvance;
}

typedef struct {
  GHashTable *before, *after; // how many ops there are of each name
  const char *name;
} RootSearch;

static MlirWalkResult consider_root(MlirOperation op, void *data) {
  RootSearch *search = data;
  MlirBlock block = mlirOperationGetBlock(op);
  if (block.ptr && mlirBlockGetTerminator(block).ptr != op.ptr && !bridge_op_is_constant(op) &&
      GPOINTER_TO_INT(g_hash_table_lookup(search->after, ir_name(op))) <
          GPOINTER_TO_INT(g_hash_table_lookup(search->before, ir_name(op))))
    search->name = ir_name(op);
  return MlirWalkResultAdvance;
}

// A tool, a pass or a transform op has no one root. To tell its faults apart, take the last op of a
// kind that there are fewer of afterwards: in a reduced program, that is the op at fault.
static const char *infer_root(const Step *step) {
  g_autoptr(GHashTable) before = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) after = g_hash_table_new(NULL, NULL);
  RootSearch search = {before, after, ""};
  mlirOperationWalk(step->before.function, count_op, before, MlirWalkPostOrder);
  mlirOperationWalk(step->after.function, count_op, after, MlirWalkPostOrder);
  mlirOperationWalk(step->before.function, consider_root, &search, MlirWalkPostOrder);
  return search.name;
}

static char *describe_end(MlirOperation op, MlirValue value) {
  op = op.ptr ? op : ir_definition(value);
  if (!op.ptr)
    return g_strdup("a block argument");
  g_autofree char *text = ir_op_text(op);
  size_t length = strcspn(text, "{\n");
  const char *types = g_strstr_len(text, (gssize)length, " : ");
  text[types ? (size_t)(types - text) : length] = '\0';
  return g_strdup_printf("`%s`", g_strchomp(text));
}

static void name_move(Outcome *outcome, const HandleMove *move) {
  g_autofree char *from = describe_end(move->old_op, move->old_value);
  g_autofree char *to = describe_end(move->new_op, move->new_value);
  g_autofree char *difference = outcome->message;
  outcome->message = g_strdup_printf("a handle moved from %s to %s; %s", from, to, difference);
}

static void accept(RewriteRun *run, Entry *entry, const Step *step, Outcome *outcome) {
  RewriteResult *result = entry->result;
  bool is_blurred = step->first_index < step->index;
  Step rooted = *step;
  if (step->kind >= STEP_TRANSFORM && outcome->verdict == VERDICT_REFUTED &&
      step->before.function.ptr && step->after.function.ptr)
    rooted.root = infer_root(step);
  step = &rooted;
  if (run->options->judged)
    run->options->judged(step, outcome, run->options->observer.data);
  FiredStep *fired = &g_array_index(result->steps, FiredStep, result->steps->len - 1);
  fired->verdict = MAX(fired->verdict, outcome->verdict);
  result->compared |= (step_kind_fires(step->kind) || (is_blurred && result->fired)) &&
                      (outcome->verdict == VERDICT_PROVED || outcome->verdict == VERDICT_BOUNDED ||
                       outcome->verdict == VERDICT_REFUTED || outcome->defined_inputs);
  if (!merge(result, outcome, is_blurred ? "several-steps" : step->name,
             is_blurred ? "" : step->root) ||
      result->outcome.verdict != VERDICT_REFUTED)
    return;
  entry->blur_start = is_blurred ? step->first_index + 1 : 0;
  size_t move = result->outcome.faulty_move;
  bool has_move = result->outcome.kind == FAULT_WRONG_HANDLE && move < step->move_count;
  if (has_move && run->options->wants_witness)
    name_move(&result->outcome, &step->moves[move]);
  if (has_move && step->moves[move].rule) {
    result->pattern = g_intern_string(step->moves[move].rule);
    result->root_op = g_intern_string("");
  }
  if (run->options->wants_witness && step->before.function.ptr) {
    result->before = ir_op_text(step->before.function);
    if (step->after.function.ptr != step->before.function.ptr)
      result->after = ir_op_text(step->after.function);
  }
  if (run->reports)
    run->reports(run, entry);
}

static void accept_fault(RewriteRun *run, Entry *entry, const Step *step, FaultKind kind,
                         const char *message) {
  g_auto(Outcome) outcome = {VERDICT_REFUTED, kind, g_strdup(message)};
  accept(run, entry, step, &outcome);
}

static Application find_application(const RewriteRun *run, const Step *step) {
  const GPtrArray *chosen = run->rewriter->chosen;
  for (unsigned i = 0; step->kind == STEP_PATTERN && i < chosen->len; i++) {
    Application application = selection_last_application(((Chosen *)chosen->pdata[i])->selection);
    if (application.pattern && strcmp(application.pattern->name, step->name) == 0)
      return application;
  }
  return (Application){0};
}

static Readings read_precondition(Application application) {
  const SetInfo *set = application.pattern ? application.pattern->set : NULL;
  for (Reading reading = 0; set && set->precondition && reading < READING_COUNT; reading++)
    if (strcmp(reading_name(reading), set->precondition) == 0)
      return readings_of(reading);
  return 0;
}

// One hard step must not leave the later ones with no solver at all.
static unsigned share_solver_time(const Entry *entry, const Step *step) {
  int64_t left = MAX(entry->solver_microseconds_left, 0) / 1000;
  return step->kind == STEP_TOOL ? left : MAX(left * 3 / 4, MIN(left, 50));
}

static Outcome unsupported(char *message) {
  return (Outcome){VERDICT_UNSUPPORTED, .message = message};
}

static Outcome compare(RewriteRun *run, Entry *entry, const Step *step, Readings preconditions) {
  if (!step->after.function.ptr)
    return unsupported(g_strdup("there is no function of this name with a body afterwards"));
  MlirOperation other =
      ir_is(step->before.function, "func.func") ? step->after.function : step->before.function;
  if (!ir_is(other, "func.func"))
    return unsupported(g_strdup_printf("only a func.func can be checked, not %s", ir_name(other)));
  const RewriteOptions *options = run->options;
  Comparison comparison = {
      .before = step->before,
      .after = step->after,
      .effort = options->effort,
      .solver_milliseconds = share_solver_time(entry, step),
      .seed = options->seed,
      .hints = options->function_hints ? options->function_hints[rewrite_index(run, entry)]
                                       : options->hints,
      .witness = options->witness,
      .preconditions = preconditions,
      .moves = step->moves,
      .move_count = step->move_count,
      .wants_witness = options->wants_witness,
  };
  int64_t start = comparison.solver_milliseconds ? g_get_monotonic_time() : 0;
  enter_phase(run, PHASE_CHECKING);
  Outcome outcome = checker_compare(options->checker, &comparison);
  enter_phase(run, PHASE_REWRITING);
  entry->solver_microseconds_left -= start ? g_get_monotonic_time() - start : 0;
  outcome.uncompared_handles += step->unpaired_moves;
  return outcome;
}

// A pass over a whole module may fit a private function to the calls that it has.
static void excuse_specialisation(const Step *step, Outcome *outcome) {
  bool sees_callers = (step->kind == STEP_PASS && strcmp(step->root, "builtin.module") == 0) ||
                      (step->kind == STEP_TOOL && step->name);
  if (!sees_callers || !is_wrong_result(outcome) ||
      !function_is_internal(step->before.function, step->before.symbols))
    return;
  char *message =
      g_strdup_printf("this private function may have been fitted to its callers, so it "
                      "is no fault by itself that %s",
                      outcome->message);
  outcome_clear(outcome);
  *outcome = unsupported(message);
}

static void note_step(RewriteResult *result, const Step *step) {
  FiredStep fired = {step->kind, step->name, g_intern_string(step->root)};
  g_array_append_val(result->steps, fired);
  result->fired |= step_kind_fires(step->kind);
  for (size_t i = 0; i < step->loss_count; i++) {
    LostHandle loss = {step->name, g_intern_string(step->losses[i].op),
                       g_intern_string(step->losses[i].reason)};
    g_array_append_val(result->losses, loss);
  }
}

bool rewrite_judge_step(const Step *step, void *data) {
  RewriteRun *run = data;
  const RewriteOptions *options = run->options;
  Entry *entry = run->only ? run->only : rewrite_find(run, step->function);
  if (!entry || entry->is_skipped)
    return true;
  if (options->observer.step && !options->observer.step(step, options->observer.data)) {
    entry->is_behind = true;
    return false;
  }
  note_step(entry->result, step);
  Application application = find_application(run, step);
  if (application.ignored_veto && step->fault != FAULT_BROKEN_CONTRACT)
    accept_fault(run, entry, step, FAULT_IGNORED_VETO,
                 "it rewrote although its control function had vetoed the match");
  if (step->fault)
    accept_fault(run, entry, step, step->fault, step->fault_message);
  bool is_tidying = !step_kind_fires(step->kind) && step->first_index == step->index;
  if ((step->fault && step->fault != FAULT_BROKEN_CONTRACT) || step->index < run->first_step ||
      (is_tidying && options->skips_tidying))
    return true;
  entry->is_behind = !step->before.function.ptr;
  if (entry->is_behind)
    return true;
  g_auto(Outcome) outcome = compare(run, entry, step, read_precondition(application));
  excuse_specialisation(step, &outcome);
  bool is_decisive = is_wrong_result(&outcome) && !outcome.depends_on;
  accept(run, entry, step, &outcome);
  return !is_decisive;
}

void rewrite_finish(RewriteRun *run, Entry *entry) {
  RewriteResult *result = entry->result;
  if (entry->is_behind) {
    g_auto(Outcome) outcome =
        unsupported(g_strdup("the rewrite went on beyond the steps that were checked"));
    merge(result, &outcome, NULL, NULL);
  } else if (!result->fired && result->steps->len && result->outcome.verdict != VERDICT_REFUTED) {
    outcome_clear(&result->outcome);
    result->pattern = result->root_op = result->step = NULL;
  }
  entry->is_final = true;
  if (run->reports)
    run->reports(run, entry);
}

void rewrite_conclude(RewriteRun *run, Entry *entry, FaultKind kind, const char *pattern,
                      const char *root, char *message) {
  g_auto(Outcome) outcome = {kind ? VERDICT_REFUTED : VERDICT_UNSUPPORTED, kind, message};
  if (merge(entry->result, &outcome, pattern, root) && kind && run->options->wants_witness)
    entry->result->before = ir_op_text(entry->op);
  entry->is_final = true;
  if (run->reports)
    run->reports(run, entry);
}
