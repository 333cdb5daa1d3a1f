// A refutation costs a counter, unless the ledger wants it: only then is the case run again for its
// witness and texts.
#include "fuzz/examiner.h"

#include "fuzz/suspect.h"

void examiner_start(Examiner *examiner, const ExaminerOptions *options, Board *board,
                    Channel *channel) {
  CheckerOptions checking = {.dump_directory = options->dump_directory,
                             .meaning = catalogue_meaning,
                             .meaning_data = options->plan->catalogue,
                             .keeps_solver = true};
  *examiner = (Examiner){*options,         board,
                         channel,          checker_new(&checking),
                         tally_new(board), .patience = ledger_patience(options->ledger)};
}

void examiner_end(Examiner *examiner) {
  examiner->board->activity = ACTIVITY_IDLE;
  g_clear_pointer(&examiner->tally, tally_free);
  g_clear_pointer(&examiner->checker, checker_free);
}

void examiner_allow(Examiner *examiner, unsigned extra_milliseconds) {
  if (examiner->channel)
    channel_restart_clock(examiner->channel,
                          examiner->options.hang_milliseconds + extra_milliseconds);
}

void examiner_prepare(Examiner *examiner, const Target *target) {
  examiner_allow(examiner, 0);
  examiner->board->activity = ACTIVITY_GENERATING;
  examiner->board->target = target->index;
  examiner->board->program[0] = '\0';
}

static void copy_text(char *buffer, size_t capacity, const char *text) {
  *(char *)mempcpy(buffer, text, strnlen(text, capacity - 1)) = '\0';
}

static void note_phase(RewritePhase phase, void *data) {
  Examiner *examiner = data;
  examiner->board->activity = phase == PHASE_REWRITING ? ACTIVITY_REWRITING : ACTIVITY_CHECKING;
  if (phase == PHASE_CHECKING)
    examiner_allow(examiner, examiner->solver_milliseconds);
  else if (examiner->channel)
    channel_restart_clock(examiner->channel, examiner->patience);
}

static void note_judgement(const Step *step, const Outcome *outcome, void *data) {
  (void)step;
  ((Examiner *)data)->board->is_refuted |= outcome->verdict == VERDICT_REFUTED;
}

static void note_attempt(const Attempt *attempt, void *data) {
  Examiner *examiner = data;
  Board *board = examiner->board;
  if (attempt->state == ATTEMPT_BEGAN) {
    copy_text(board->pattern, sizeof board->pattern, attempt->name);
    copy_text(board->root, sizeof board->root, attempt->root);
    if (examiner->feedback)
      feedback_watch(examiner->feedback);
    return;
  }
  board->pattern[0] = '\0';
  Entry *pattern = tally_pattern(examiner->tally, attempt->name);
  pattern->numbers[PATTERN_ATTEMPTS]++;
  if (attempt->state == ATTEMPT_SUCCEEDED) {
    examiner->last_pattern = pattern;
    examiner->last_signature = feedback_signature(attempt);
  }
  if (examiner->feedback)
    feedback_attempt(examiner->feedback, attempt, pattern);
}

static MlirOperation parse(Examiner *examiner, const Case *job, const char *text, GError **error) {
  examiner->board->activity = job->is_generated ? ACTIVITY_PARSING : ACTIVITY_VETTING;
  return session_parse(examiner->options.plan->session, text, strlen(text), "case.mlir", error);
}

// Destroys the module.
static GPtrArray *rewrite(Examiner *examiner, const Case *job, MlirOperation module,
                          bool wants_witness, GError **error) {
  RewriteOptions options = {.checker = examiner->checker,
                            .effort = job->effort,
                            .solver_milliseconds = job->solver_milliseconds,
                            .seed = job->seed,
                            .hints = &job->program->hints,
                            .wants_witness = wants_witness,
                            .skips_tidying = true,
                            .observer = {.attempt = note_attempt, .data = examiner},
                            .judged = note_judgement,
                            .phase = note_phase};
  examiner->solver_milliseconds = job->solver_milliseconds;
  examiner->board->is_refuted = false;
  examiner->board->pattern[0] = '\0';
  note_phase(PHASE_REWRITING, examiner);
  examiner->last_pattern = NULL;
  GPtrArray *results = rewriter_run(job->target->rewriter, module, &options, error);
  mlirOperationDestroy(module);
  examiner->board->activity = ACTIVITY_CHECKING;
  return results;
}

static GPtrArray *rewrite_again(Examiner *examiner, const Case *job, bool wants_witness) {
  MlirOperation module = parse(examiner, job, job->program->text, NULL);
  return module.ptr ? rewrite(examiner, job, module, wants_witness, NULL) : NULL;
}

static void report_refutation(Examiner *examiner, const Case *job, const RewriteResult *result) {
  if (!plan_is_about(examiner->options.plan, result->step ? result->step : result->pattern)) {
    g_autofree char *title = suspect_title(result->outcome.kind, result->pattern);
    tally_entry(examiner->tally, ENTRY_ASIDE, title, job->program->text)->numbers[0]++;
    return;
  }
  FindingId id = finding_id(result->pattern, result->outcome.kind, result->root_op);
  bool is_last =
      examiner->last_pattern && g_strcmp0(examiner->last_pattern->key, result->pattern) == 0;
  bool is_opaque = !result->root_op || !*result->root_op;
  uint32_t signature = is_last && !is_opaque    ? examiner->last_signature
                       : is_opaque && job->root ? g_str_hash(job->root)
                                                : 0;
  tally_entry(examiner->tally, ENTRY_HITS, id.text, NULL)->numbers[0]++;
  if (!ledger_claim(examiner->options.ledger, id, result->outcome.depends_on, signature))
    return;
  g_autoptr(GPtrArray) again = rewrite_again(examiner, job, true);
  const RewriteResult *detailed = suspect_refutation(again);
  g_auto(Counterexample) example = counterexample_from_result(
      detailed ? detailed : result, job->program->text, rewriter_recipe(job->target->rewriter));
  suspect_post(examiner->board, ENTRY_SUSPECT, id, &example)->numbers[0] = signature;
}

static void count_steps(Examiner *examiner, const Case *job, const RewriteResult *result) {
  for (unsigned i = 0; i < result->steps->len; i++) {
    const FiredStep *step = &g_array_index(result->steps, FiredStep, i);
    if (!step_kind_fires(step->kind))
      continue;
    Entry *pattern = tally_pattern(examiner->tally, step->name);
    pattern->numbers[PATTERN_FIRINGS]++;
    pattern->numbers[PATTERN_PROVED] += step->verdict == VERDICT_PROVED;
    if (examiner->feedback && (step->kind != STEP_FOLD || job->target->has_folder))
      feedback_step(examiner->feedback, step, pattern);
  }
  for (unsigned i = 0; i < result->losses->len; i++) {
    const LostHandle *loss = &g_array_index(result->losses, LostHandle, i);
    g_autofree char *key = g_strjoin("\n", loss->pattern, loss->op, loss->reason, NULL);
    tally_pattern(examiner->tally, loss->pattern)->numbers[PATTERN_LOSSES]++;
    tally_entry(examiner->tally, ENTRY_LOSS, key, NULL)->numbers[0]++;
  }
}

void examiner_count_rejection(Examiner *examiner, const Case *job, const char *message) {
  examiner->board->counts[COUNT_REJECTED]++;
  tally_message(examiner->tally, ENTRY_REJECTED, message, job->program->text);
}

void examiner_count_result(Examiner *examiner, const Case *job, const RewriteResult *result) {
  if (result->rejected) {
    examiner_count_rejection(examiner, job, result->outcome.message);
    return;
  }
  uint64_t *counts = examiner->board->counts;
  Verdict verdict = result->outcome.verdict;
  count_steps(examiner, job, result);
  if (result->fired && !job->is_repeat) {
    counts[COUNT_FIRED]++;
    counts[COUNT_CHECKED] += result->compared;
    counts[COUNT_PROVED] += verdict == VERDICT_PROVED;
  }
  counts[COUNT_UNSUPPORTED] += verdict == VERDICT_UNSUPPORTED;
  if (verdict == VERDICT_UNSUPPORTED && result->outcome.message)
    tally_message(examiner->tally, ENTRY_UNSUPPORTED, result->outcome.message, job->program->text);
  if (verdict == VERDICT_REFUTED)
    report_refutation(examiner, job, result);
}

static MlirOperation parse_or_count(Examiner *examiner, const Case *job, const char *text) {
  g_autoptr(GError) error = NULL;
  MlirOperation module = parse(examiner, job, text, &error);
  examiner->board->counts[COUNT_INVALID] += !module.ptr;
  if (!module.ptr && job->is_generated)
    tally_message(examiner->tally, ENTRY_INVALID, error->message, job->program->text);
  return module;
}

// Every step's result is verified in any case, so an invalid program shows as a fault of the first.
static bool betrays_trust(Examiner *examiner, const Case *job, const GPtrArray *results) {
  bool is_amiss = !results;
  for (unsigned i = 0; results && i < results->len; i++) {
    const RewriteResult *result = g_ptr_array_index(results, i);
    is_amiss |= result->outcome.verdict == VERDICT_REFUTED ||
                result->outcome.verdict == VERDICT_UNSUPPORTED;
  }
  if (!is_amiss)
    return false;
  MlirOperation module = parse_or_count(examiner, job, job->program->text);
  examiner->board->activity = ACTIVITY_CHECKING;
  if (module.ptr)
    mlirOperationDestroy(module);
  return !module.ptr;
}

MlirOperation examiner_admit(Examiner *examiner, const Case *job, const char *text) {
  Board *board = examiner->board;
  board->counts[COUNT_CASES]++;
  board->order_seed = job->order_seed;
  board->veto_seed = job->veto_seed;
  copy_text(board->program, sizeof board->program, job->program->text);
  board->activity = ACTIVITY_PARSING;
  MlirOperation module = job->is_trusted
                             ? session_parse_trusted(examiner->options.plan->session, text)
                             : (MlirOperation){NULL};
  return module.ptr ? module : parse_or_count(examiner, job, text);
}

GPtrArray *examiner_run(Examiner *examiner, const Case *job) {
  MlirOperation module = examiner_admit(examiner, job, job->program->text);
  if (!module.ptr)
    return NULL;
  if (examiner->feedback)
    feedback_begin(examiner->feedback, job->target, job->root, module);
  rewriter_set_seeds(job->target->rewriter, job->order_seed, job->veto_seed);
  g_autoptr(GError) error = NULL;
  GPtrArray *results = rewrite(examiner, job, module, false, &error);
  if (job->is_trusted && betrays_trust(examiner, job, results)) {
    g_clear_pointer(&results, g_ptr_array_unref);
    return NULL;
  }
  if (!results)
    examiner_count_rejection(examiner, job, error->message);
  for (unsigned i = 0; results && i < results->len; i++)
    examiner_count_result(examiner, job, g_ptr_array_index(results, i));
  return results;
}

void examiner_run_unchecked(Examiner *examiner, const Case *job) {
  examiner_allow(examiner, 0);
  MlirOperation module = parse(examiner, job, job->program->text, NULL);
  if (!module.ptr)
    return;
  examiner->board->activity = ACTIVITY_REWRITING;
  g_autoptr(GPtrArray) none =
      rewriter_run(job->target->rewriter, module, &(RewriteOptions){0}, NULL);
  mlirOperationVerify(module);
  mlirOperationDestroy(module);
}

GPtrArray *examiner_solve(Examiner *examiner, const Case *job, unsigned milliseconds) {
  Case harder = *job;
  harder.effort = EFFORT_PROVE;
  harder.solver_milliseconds = milliseconds;
  examiner->board->counts[COUNT_SOLVED]++;
  GPtrArray *results = rewrite_again(examiner, &harder, false);
  const RewriteResult *refuted = suspect_refutation(results);
  if (refuted)
    report_refutation(examiner, &harder, refuted);
  return results;
}

Verdict examiner_verdict_of(const GPtrArray *results, const char *pattern) {
  Verdict worst = VERDICT_UNCHANGED;
  for (unsigned i = 0; results && i < results->len; i++) {
    const RewriteResult *result = g_ptr_array_index(results, i);
    for (unsigned j = 0; j < result->steps->len; j++) {
      const FiredStep *step = &g_array_index(result->steps, FiredStep, j);
      if (strcmp(step->name, pattern) == 0)
        worst = MAX(worst, step->verdict             ? step->verdict
                           : result->outcome.verdict ? result->outcome.verdict
                                                     : VERDICT_UNSUPPORTED);
    }
    if (result->outcome.verdict == VERDICT_REFUTED && g_strcmp0(result->pattern, pattern) == 0)
      worst = VERDICT_REFUTED;
  }
  return worst;
}
