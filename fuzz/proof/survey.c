// A program counts as undecided from the moment that it is run, so one that kills the child is
// never taken for proved.
#include "fuzz/proof/survey.h"

#include "fuzz/batch.h"

enum {
  MOST_SEEN = 1 << 19, // in one child
  TOOL_PROGRAMS = 96,  // at a time; a turn cannot end before Z3 has been through them all
};

typedef struct {
  const SurveyOptions *options;
  Survey *survey;
  Examiner examiner;
  Entry *seen;
  GChecksum *checksum;
  Batch *batch; // of a tool: the programs of the current stage that it has yet to get
  bool must_pause;
} Surveyor;

Reach stage_reach(unsigned stage) {
  static const Reach ladder[STAGE_COUNT] = {{0, 0}, {0, 1}, {1, 1}, {1, 2}, {2, 2}, {3, 2},
                                            {3, 3}, {4, 3}, {5, 3}, {5, 4}, {6, 4}};
  return ladder[stage];
}

static void remark(Surveyor *surveyor, const char *reason, const char *program) {
  tally_message(surveyor->examiner.tally, ENTRY_UNSUPPORTED, reason, program);
  if (!*surveyor->survey->remark)
    g_strlcpy(surveyor->survey->remark, reason, sizeof surveyor->survey->remark);
}

// An instance that cannot be checked for its rare float type narrows the scope, and is not counted.
static bool skip_rare_floats(Surveyor *surveyor, Score *score, const Outcome *outcome,
                             const char *program) {
  uint32_t present = surveyor->options->rule ? rare_floats_in(program) : 0;
  uint32_t named =
      present & (score->skipped_floats | rare_floats_in(outcome->message ? outcome->message : ""));
  score->skipped_floats |= named ? named : present;
  score->enumerated -= present != 0;
  score->fired -= present != 0;
  return present;
}

static void credit(Surveyor *surveyor, Score *score, Verdict verdict, const Outcome *outcome,
                   const char *program) {
  if (verdict == VERDICT_UNSUPPORTED && skip_rare_floats(surveyor, score, outcome, program))
    return;
  score->proved += verdict == VERDICT_PROVED;
  score->bounded += verdict == VERDICT_BOUNDED;
  score->vacuous += verdict == VERDICT_VACUOUS;
  if (verdict == VERDICT_PROVED || verdict == VERDICT_BOUNDED)
    score->assumes |= outcome->assumes;
  else if (verdict > VERDICT_VACUOUS)
    remark(surveyor, outcome->message ? outcome->message : verdict_name(verdict), program);
}

static const char *pattern_name(const Surveyor *surveyor) {
  return g_ptr_array_index(surveyor->options->target->patterns, 0);
}

// Most programs are settled without the solver, which would be spent on other folders too.
static void judge(Surveyor *surveyor, Score *score, const Case *job, GPtrArray *first_results) {
  g_autoptr(GPtrArray) results = g_ptr_array_ref(first_results);
  Verdict verdict = examiner_verdict_of(results, pattern_name(surveyor));
  if (verdict != VERDICT_PROVED && verdict != VERDICT_REFUTED) {
    g_ptr_array_unref(results);
    results = examiner_solve(&surveyor->examiner, job, surveyor->options->solver_milliseconds);
    verdict = examiner_verdict_of(results, pattern_name(surveyor));
  }
  const RewriteResult *result = results && results->len ? g_ptr_array_index(results, 0) : NULL;
  surveyor->must_pause |=
      verdict == VERDICT_REFUTED && g_strcmp0(result->pattern, pattern_name(surveyor)) == 0;
  if (result)
    credit(surveyor, score, verdict, &result->outcome, job->program->text);
}

// Returns the results if the pattern fired.
static GPtrArray *run(Surveyor *surveyor, Score *score, const Case *job) {
  const uint64_t *invalid = &surveyor->examiner.board->counts[COUNT_INVALID];
  uint64_t invalid_before = *invalid;
  score->enumerated++;
  score->fired++;
  GPtrArray *results = examiner_run(&surveyor->examiner, job);
  score->enumerated -= *invalid - invalid_before;
  if (examiner_verdict_of(results, pattern_name(surveyor)) != VERDICT_UNCHANGED)
    return results;
  score->fired--;
  g_clear_pointer(&results, g_ptr_array_unref);
  return NULL;
}

// Whether the program is in this survey's share, and has not been met.
static bool claim_program(Surveyor *surveyor, const Program *program) {
  uint64_t digest[2];
  g_checksum_reset(surveyor->checksum);
  g_checksum_update(surveyor->checksum, (const guchar *)program->text, (gssize)program->length);
  g_checksum_get_digest(surveyor->checksum, (guint8 *)digest, &(gsize){sizeof digest});
  if (digest[1] % surveyor->survey->parts != surveyor->survey->part ||
      !g_hash_table_add(surveyor->options->seen, GSIZE_TO_POINTER(digest[0])))
    return false;
  uint64_t *count = &surveyor->seen->numbers[0];
  ((uint64_t *)entry_payload(surveyor->seen))[(*count)++] = digest[0];
  surveyor->must_pause |= *count == MOST_SEEN;
  return true;
}

// A program that the tool refused stays undecided.
static void settle_tool_case(unsigned place, const Case *job, GPtrArray *results, void *data) {
  (void)place;
  Surveyor *surveyor = data;
  Score *score = &surveyor->survey->stages[surveyor->survey->stage];
  const RewriteResult *gravest = NULL;
  for (unsigned i = 0; results && i < results->len; i++) {
    const RewriteResult *result = g_ptr_array_index(results, i);
    if (!gravest || result->outcome.verdict > gravest->outcome.verdict)
      gravest = result;
  }
  if (!gravest)
    return;
  Verdict verdict = gravest->outcome.verdict;
  score->fired -= verdict == VERDICT_UNCHANGED;
  surveyor->must_pause |= verdict == VERDICT_REFUTED;
  credit(surveyor, score, verdict, &gravest->outcome, job->program->text);
}

static void flush_tool_cases(Surveyor *surveyor) {
  if (surveyor->batch && batch_count(surveyor->batch))
    batch_run(surveyor->batch, 0, settle_tool_case, surveyor);
}

static void queue_tool_case(Surveyor *surveyor, Score *score, Case job) {
  job.effort = EFFORT_PROVE;
  job.solver_milliseconds = surveyor->options->solver_milliseconds;
  score->enumerated++;
  score->fired++;
  bool is_invalid = !batch_add(surveyor->batch, &job);
  score->enumerated -= is_invalid;
  score->fired -= is_invalid;
  if (batch_count(surveyor->batch) == TOOL_PROGRAMS)
    flush_tool_cases(surveyor);
}

static void visit(Surveyor *surveyor, const Program *program, bool is_generated) {
  if (!claim_program(surveyor, program))
    return;
  Score *score = &surveyor->survey->stages[surveyor->survey->stage];
  Case job = {surveyor->options->target, program, is_generated};
  if (surveyor->batch) {
    queue_tool_case(surveyor, score, job);
    return;
  }
  g_autoptr(GPtrArray) results = run(surveyor, score, &job);
  if (results)
    judge(surveyor, score, &job, results);
}

static bool is_first_of_its_kind(const GArray *roots, unsigned index) {
  for (unsigned earlier = 0; earlier < index; earlier++)
    if (g_array_index(roots, unsigned, earlier) == g_array_index(roots, unsigned, index))
      return false;
  return true;
}

// Visits one program, and returns whether its origin has more.
static bool take_step(Surveyor *surveyor, Reach reach, bool is_around) {
  const SurveyOptions *options = surveyor->options;
  Survey *survey = surveyor->survey;
  const Input *anchor = is_around ? &g_array_index(options->anchors, Input, survey->origin) : NULL;
  const Scope *scope = scope_rung(reach.rung);
  if (!anchor && !survey->is_walking &&
      !is_first_of_its_kind(options->target->roots, survey->origin))
    return false;
  ChoiceWalk *walk = &survey->walk;
  unsigned departures = walk->departures, length = walk->length;
  Choices choices =
      anchor ? choices_around(walk, reach.radius, anchor->choices, sizeof anchor->choices)
             : choices_from_walk(walk, scope->departures);
  if (survey->is_walking) {
    walk->departures = departures;
    walk->length = length;
  }
  survey->is_walking = true;
  examiner_prepare(&surveyor->examiner, options->target);
  if (anchor) {
    visit(surveyor, input_write(anchor, options->plan, &choices), !anchor->seed);
  } else {
    Generator *generator = options->plan->generator;
    Focus focus = {generator_op_name(
        generator, g_array_index(options->target->roots, unsigned, survey->origin))};
    visit(surveyor, generator_write(generator, &choices, focus, scope), true);
  }
  return choices_advance(&choices);
}

// Returns false once there is nothing left to do.
static bool advance_stages(Surveyor *surveyor) {
  const SurveyOptions *options = surveyor->options;
  Survey *survey = surveyor->survey;
  Reach reach = stage_reach(survey->stage);
  bool is_around = survey->stage > 0 && reach.radius > stage_reach(survey->stage - 1).radius;
  if (survey->origin >= (is_around ? options->anchors->len : options->target->roots->len)) {
    flush_tool_cases(surveyor);
    survey->origin = 0;
    survey->stage++;
  } else if (!take_step(surveyor, reach, is_around)) {
    survey->is_walking = false;
    survey->origin++;
  }
  return survey->stage < options->stages;
}

// The pattern is applied to an instance, and then the open constants of both sides become
// arguments.
static Outcome prove_generalised(Surveyor *surveyor, const char *text) {
  const SurveyOptions *options = surveyor->options;
  MlirOperation before =
      session_parse(options->plan->session, text, strlen(text), "instance.mlir", NULL);
  MlirOperation after = mlirOperationClone(before);
  g_autoptr(GPtrArray) none =
      rewriter_run(options->target->rewriter, after, &(RewriteOptions){0}, NULL);
  examiner_allow(&surveyor->examiner, options->solver_milliseconds);
  Outcome outcome =
      checker_compare(surveyor->examiner.checker,
                      &(Comparison){.before = {rule_generalise(options->rule, before), before},
                                    .after = {rule_generalise(options->rule, after), after},
                                    .effort = EFFORT_PROVE,
                                    .solver_milliseconds = options->solver_milliseconds,
                                    .wants_witness = true});
  mlirOperationDestroy(before);
  mlirOperationDestroy(after);
  return outcome;
}

static GPtrArray *run_instance(Surveyor *surveyor, uint64_t number, const json_t *witness,
                               Score *score, GString *text, Case *job) {
  if (!rule_write_instance(surveyor->options->rule, number, witness, text))
    return NULL;
  *(Program *)job->program = (Program){text->str, text->len};
  examiner_prepare(&surveyor->examiner, job->target);
  return run(surveyor, score, job);
}

// A counterexample to a generalised instance is a finding only once real constants show it.
static void prove_instance(Surveyor *surveyor, uint64_t number) {
  Score *score = &surveyor->survey->symbolic;
  g_autoptr(GString) text = g_string_new(NULL);
  Case job = {surveyor->options->target, &(Program){0}};
  g_autoptr(GPtrArray) results = run_instance(surveyor, number, NULL, score, text, &job);
  if (!results)
    return;
  if (!rule_has_open_constants(surveyor->options->rule) ||
      examiner_verdict_of(results, pattern_name(surveyor)) == VERDICT_REFUTED) {
    judge(surveyor, score, &job, results);
    return;
  }
  g_auto(Outcome) outcome = prove_generalised(surveyor, text->str);
  credit(surveyor, score, outcome.verdict, &outcome, text->str);
  Score aside = {0};
  g_autoptr(GPtrArray) concrete =
      outcome.witness ? run_instance(surveyor, number, outcome.witness, &aside, text, &job) : NULL;
  if (concrete)
    judge(surveyor, &aside, &job, concrete);
}

static bool advance_instances(Surveyor *surveyor) {
  Survey *survey = surveyor->survey;
  const Score *score = &survey->symbolic;
  uint64_t number = survey->instance;
  if (number >= rule_instance_count(surveyor->options->rule) || !score_is_perfect(score))
    return false;
  survey->instance += survey->parts;
  prove_instance(surveyor, number);
  return true;
}

void survey_continue(const SurveyOptions *options, const Survey *survey, Board *board,
                     Channel *channel) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
  Surveyor surveyor = {
      options, (Survey *)entry_payload(board_add(board, ENTRY_SURVEY, "", survey, sizeof *survey)),
      .seen = board_add(board, ENTRY_SEEN, "", NULL, MOST_SEEN * sizeof(uint64_t)),
      .checksum = checksum};
  examiner_start(&surveyor.examiner, &options->examiner, board, channel);
  if (plan_is_for_tool(options->plan))
    surveyor.batch = batch_new(&surveyor.examiner, options->target);
  int64_t end = g_get_monotonic_time() + options->microseconds;
  while ((options->rule ? advance_instances : advance_stages)(&surveyor) && !surveyor.must_pause &&
         !board->stop && g_get_monotonic_time() < end)
    ;
  flush_tool_cases(&surveyor);
  g_clear_pointer(&surveyor.batch, batch_free);
  examiner_end(&surveyor.examiner);
}
