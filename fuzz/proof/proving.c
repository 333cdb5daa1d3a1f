// Work is cut into short turns, and the lane that has had least goes next. A rule first tries for a
// proof by its instances; all else is scouted, and then enumerated stage by stage. Fuzzing goes on
// beside that, since a counterexample outside the scope is better news than the scope.
#include "fuzz/proof/proving.h"

#include "fuzz/engine.h"
#include "fuzz/proof/claim.h"
#include "fuzz/proof/scout.h"
#include "fuzz/rejections.h"
#include "fuzz/tool_shift.h"
#include "results/json.h"

enum {
  SCOUTING_MICROSECONDS = 50000, // at first; it grows with the time spent
  TURN_MICROSECONDS = 300000,    // likewise
  LONGEST_TURN_MICROSECONDS = 4000000,
  WAITING_WEIGHT = 8,       // the time of a pattern that has no scope yet, against one that has
  MOST_PROGRAMS = 30000000, // whose digests are kept, which takes 500 MB
};

// The first is of the whole time, the next two of a claim's share, and the last of what it has had.
static const double SYMBOLIC_SHARE = 0.7, SCOUTING_SHARE = 0.8, GUESSING_SHARE = 0.3,
                    FUZZING_SHARE = 0.25;

typedef struct {
  const Plan *plan;
  ProvingOptions options;
  Supervisor *supervisor;
  ExaminerOptions examiner;
  GPtrArray *claims;
  Store *store; // the scouts' corpora
  GRand *random;
  double share; // of one lane, in microseconds
  size_t programs;
} Proving;

typedef struct {
  Proving *proving;
  Lane *lane;
  ClaimState state;
  int64_t started;
  unsigned round; // of its claim, when it started
  Shift shift;    // of a scout
} Turn;

static unsigned last_stage(const Proving *proving) {
  return proving->options.stages ? MIN(proving->options.stages, STAGE_COUNT) : STAGE_COUNT;
}

static void work(Board *board, Channel *channel, void *data) {
  const Turn *turn = data;
  const Proving *proving = turn->proving;
  const Lane *lane = turn->lane;
  const Claim *claim = lane->claim;
  if (turn->state == CLAIM_SCOUTING) {
    WorkerOptions options = {proving->plan, proving->supervisor->census, proving->examiner,
                             .is_repeatable = proving->options.stages};
    (plan_is_for_tool(proving->plan) ? tool_run_shift
     : claim->anchors->len           ? engine_run_shift
                                     : scout_run)(&options, &turn->shift, board, channel);
    return;
  }
  SurveyOptions options = {proving->plan,
                           claim->target,
                           proving->examiner,
                           turn->state == CLAIM_SYMBOLIC ? claim->rule : NULL,
                           claim->anchors,
                           lane->seen,
                           CLAMP(lane->time / 4, TURN_MICROSECONDS, LONGEST_TURN_MICROSECONDS),
                           proving->options.solver_milliseconds,
                           last_stage(proving)};
  survey_continue(&options, &lane->survey, board, channel);
}

static int shortest_first(const void *left, const void *right) {
  const Entry *first = *(const Entry *const *)left, *second = *(const Entry *const *)right;
  return first->key_size != second->key_size ? (int)first->key_size - (int)second->key_size
                                             : strcmp(first->key, second->key);
}

static void settle_scout(Proving *proving, Turn *turn, const Board *board) {
  Claim *claim = turn->lane->claim;
  g_autoptr(GPtrArray) anchors = g_ptr_array_new();
  const GPtrArray *offered = g_array_index(turn->shift.assignments, Assignment, 0).inputs;
  BOARD_FOR_EACH(entry, board) {
    for (unsigned i = 0; entry->kind == ENTRY_TARGET && i < entry->numbers[TARGET_REPLAYED]; i++)
      store_remove(proving->store, entry->key, g_ptr_array_index(offered, i));
    if (entry->kind == ENTRY_INPUT)
      store_add(proving->store, entry->key, entry_payload(entry), entry->payload_size);
    else if (entry->kind == ENTRY_ANCHOR)
      g_ptr_array_add(anchors, (void *)entry);
  }
  g_ptr_array_sort(anchors, shortest_first);
  // Anchors are fixed before they are walked around, or a scope would name one that it left out.
  bool takes_anchors = !claim->anchors->len;
  for (unsigned i = 0; takes_anchors && i < anchors->len && claim->anchors->len < MOST_ANCHORS;
       i++) {
    const Entry *anchor = g_ptr_array_index(anchors, i);
    if (g_ptr_array_find_with_equal_func(claim->anchor_texts, anchor->key, g_str_equal, NULL))
      continue;
    g_array_append_vals(claim->anchors, entry_payload(anchor), 1);
    g_ptr_array_add(claim->anchor_texts, g_strdup(anchor->key));
  }
  if (takes_anchors && claim->anchors->len && claim->state == CLAIM_ENUMERATING)
    claim_restart(claim);
  bool is_guess = claim->target->is_guess;
  double patience = proving->share * (is_guess ? GUESSING_SHARE : SCOUTING_SHARE);
  if (census_firings(proving->supervisor->census, claim->pattern))
    patience *= 2;
  if (claim->state == CLAIM_SCOUTING &&
      (claim->anchors->len || (double)turn->lane->time > patience))
    claim->state = is_guess && !claim->anchors->len ? CLAIM_CLOSED : CLAIM_ENUMERATING;
  g_ptr_array_unref(g_array_index(turn->shift.assignments, Assignment, 0).inputs);
  g_array_unref(turn->shift.assignments);
}

static bool has_instances_left(const Lane *lane) {
  return lane->survey.instance < rule_instance_count(lane->claim->rule);
}

static char *explain_imperfection(const Lane *lane) {
  const Score *score = &lane->survey.symbolic;
  if (score->enumerated > score->fired)
    return g_strdup("MLIR does not apply it to all programs that seem to match");
  return g_strdup_printf("an instance was not proved: %s",
                         *lane->survey.remark ? lane->survey.remark : "it is only bounded");
}

static void settle_symbolic(const Proving *proving, Lane *lane) {
  Claim *claim = lane->claim;
  bool is_over = true;
  for (unsigned i = 0; i < claim->lane_count; i++)
    is_over &= !has_instances_left(&claim->lanes[i]);
  if (!score_is_perfect(&lane->survey.symbolic))
    claim->obstacle = explain_imperfection(lane);
  else if (is_over && !claim_symbolic_score(claim).proved)
    claim->obstacle = g_strdup("no instance of it is valid and defined");
  else if (!is_over &&
           (double)lane->time > proving->options.seconds * G_USEC_PER_SEC * SYMBOLIC_SHARE)
    claim->obstacle = g_strdup("its instances needed more time");
  claim->state = claim->obstacle ? CLAIM_SCOUTING : is_over ? CLAIM_PROVED : CLAIM_SYMBOLIC;
}

static void settle_survey(Proving *proving, Turn *turn, const Board *board, const Isolated *end) {
  Lane *lane = turn->lane;
  BOARD_FOR_EACH(entry, board) {
    if (entry->kind == ENTRY_SURVEY)
      memcpy(&lane->survey, entry_payload(entry), sizeof lane->survey);
    for (uint64_t i = 0; entry->kind == ENTRY_SEEN && i < entry->numbers[0]; i++)
      proving->programs += g_hash_table_add(
          lane->seen, GSIZE_TO_POINTER(((const uint64_t *)entry_payload(entry))[i]));
  }
  if (end->end != ISOLATE_RETURNED && !*lane->survey.remark)
    g_strlcpy(lane->survey.remark, "its check crashed or ran out of time",
              sizeof lane->survey.remark);
  if (end->end != ISOLATE_RETURNED && board->activity <= ACTIVITY_GENERATING)
    lane->claim->state = CLAIM_CLOSED; // the same program would be written again
  if (turn->state == CLAIM_SYMBOLIC && lane->claim->state == CLAIM_SYMBOLIC)
    settle_symbolic(proving, lane);
  if (turn->state == CLAIM_SYMBOLIC)
    lane->survey.remark[0] = '\0';
}

static void finish(const Board *board, const Isolated *end, void *data) {
  g_autofree Turn *turn = data;
  turn->lane->is_busy = false;
  int64_t time = g_get_monotonic_time() - turn->started;
  turn->lane->time += time;
  turn->lane->fuzzing_time += turn->state == CLAIM_SCOUTING ? time : 0;
  supervisor_absorb(turn->proving->supervisor, board, end);
  if (turn->state == CLAIM_SCOUTING)
    settle_scout(turn->proving, turn, board);
  else if (turn->round == turn->lane->claim->round)
    settle_survey(turn->proving, turn, board, end);
}

static bool has_work(const Proving *proving, const Lane *lane) {
  switch (lane->claim->state) {
  case CLAIM_SYMBOLIC:
    return has_instances_left(lane);
  case CLAIM_SCOUTING:
    return lane == lane->claim->lanes;
  case CLAIM_ENUMERATING:
    return lane->survey.stage < last_stage(proving) && proving->programs < MOST_PROGRAMS;
  default:
    return false;
  }
}

// A first scope is worth more than a larger one.
static double priority_of(const Lane *lane) {
  const Claim *claim = lane->claim;
  bool is_waiting = claim->state != CLAIM_SYMBOLIC && !claim_has_scope(claim) &&
                    (claim->anchors->len ? claim_stages_done(claim) < 2 : !claim->target->is_guess);
  return (is_waiting ? WAITING_WEIGHT : 1.0) / (double)(lane->time + 1);
}

static Lane *next_lane(const Proving *proving) {
  Lane *next = NULL;
  for (unsigned i = 0; i < proving->claims->len; i++) {
    Claim *claim = g_ptr_array_index(proving->claims, i);
    if (ledger_finding_against(proving->supervisor->ledger, claim->pattern, &(FaultKind){0}))
      claim->state = CLAIM_CLOSED;
    for (Lane *lane = claim->lanes; lane < claim->lanes + claim->lane_count; lane++)
      if (!lane->is_busy && has_work(proving, lane) &&
          (!next || priority_of(lane) > priority_of(next)))
        next = lane;
  }
  return next;
}

static void start_turn(Proving *proving, Lane *lane) {
  Turn *turn = g_new(Turn, 1);
  *turn = (Turn){proving, lane, lane->claim->state, g_get_monotonic_time(), lane->claim->round};
  if (turn->state == CLAIM_ENUMERATING && !proving->options.stages &&
      (double)lane->fuzzing_time <
          (lane->claim->anchors->len ? FUZZING_SHARE : SCOUTING_SHARE) * (double)lane->time)
    turn->state = CLAIM_SCOUTING;
  if (turn->state == CLAIM_SCOUTING) {
    const Target *target = lane->claim->target;
    Assignment assignment = {target, store_inputs(proving->store, target->name), true, 1};
    turn->shift = (Shift){
        g_array_new(false, false, sizeof assignment), g_rand_int(proving->random),
        CLAMP(lane->fuzzing_time, SCOUTING_MICROSECONDS, LONGEST_TURN_MICROSECONDS), UINT32_MAX};
    g_array_append_val(turn->shift.assignments, assignment);
  }
  lane->is_busy = true;
  pool_start(proving->supervisor->pool,
             &(Task){work, finish, turn, proving->supervisor->options.limits});
}

static void run_turns(Proving *proving) {
  Supervisor *supervisor = proving->supervisor;
  for (double fraction = 0; fraction < 1 && !supervisor_must_stop(supervisor);) {
    for (Lane *lane; supervisor_has_room(supervisor) && (lane = next_lane(proving));)
      start_turn(proving, lane);
    if (!pool_running(supervisor->pool))
      break;
    supervisor_tick(supervisor, fraction);
    if (plan_is_for_tool(proving->plan))
      rejections_check(supervisor, TOOL_FIRST_CASES);
    fraction = supervisor_seconds(supervisor) / proving->options.seconds;
  }
  supervisor_wind_down(supervisor, 5);
}

static void make_claims(Proving *proving) {
  enum { SECONDS_A_PATTERN = 15, FEWEST_SECONDS = 30, MOST_SECONDS = 480 };
  const Plan *plan = proving->plan;
  unsigned jobs = pool_slots(proving->supervisor->pool), count = MAX(1, plan->targets->len);
  // Patterns that are refuted early leave their cores to the lanes of the others.
  unsigned lanes = MIN(jobs, (2 * jobs + count - 1) / count);
  if (!proving->options.seconds)
    proving->options.seconds =
        CLAMP(SECONDS_A_PATTERN * count / jobs, FEWEST_SECONDS, MOST_SECONDS);
  proving->share =
      proving->options.seconds * G_USEC_PER_SEC * MIN(1, (double)jobs / (count * lanes));
  for (unsigned i = 0; i < plan->targets->len; i++)
    g_ptr_array_add(proving->claims, claim_new(g_ptr_array_index(plan_target(plan, i)->patterns, 0),
                                               plan_target(plan, i), lanes));
  for (unsigned i = 0; i < plan->unreachable->len; i++)
    g_ptr_array_add(proving->claims, claim_new(g_ptr_array_index(plan->unreachable, i), NULL, 1));
}

// A folder that only came with a set, and never fired, most likely does not exist.
static json_t *record_proofs(Proving *proving) {
  Supervisor *supervisor = proving->supervisor;
  json_t *proofs = json_array();
  for (unsigned i = 0; i < proving->claims->len; i++) {
    Claim *claim = g_ptr_array_index(proving->claims, i);
    bool has_fired = census_firings(supervisor->census, claim->pattern);
    if (claim->target && claim->target->is_guess && !has_fired)
      continue;
    if (claim->state == CLAIM_SYMBOLIC)
      claim->obstacle = g_strdup("its instances needed more time");
    json_t *object = claim_conclude(claim, supervisor->ledger, has_fired);
    Proof proof = {claim->pattern, field_text(object, "verdict"), field_text(object, "scope"),
                   claim->assumes, field_value(object, "counts")};
    if (!supervisor->failure)
      campaign_record_proof(supervisor->options.database, supervisor->campaign, &proof,
                            &supervisor->failure);
    json_array_append_new(proofs, object);
  }
  return proofs;
}

json_t *proving_run(const Plan *plan, const SupervisorOptions *common,
                    const ProvingOptions *options, GError **error) {
  g_autoptr(Supervisor) supervisor = supervisor_new(plan, common, error);
  if (!supervisor)
    return NULL;
  g_autoptr(GPtrArray) claims = g_ptr_array_new_with_free_func((GDestroyNotify)claim_free);
  g_autoptr(GRand) random = g_rand_new_with_seed(common->settings.seed);
  Proving proving = {
      plan,       *options,
      supervisor, {plan, supervisor->ledger, common->limits.milliseconds, options->dump_directory},
      claims,     store_open(NULL, NULL, NULL),
      random};
  make_claims(&proving);
  run_turns(&proving);
  store_free(proving.store);
  json_t *proofs = record_proofs(&proving);
  json_t *summary = supervisor_conclude(supervisor, json_object());
  json_object_set_new(summary, "proofs", proofs);
  if (supervisor->failure)
    g_propagate_error(error, g_steal_pointer(&supervisor->failure));
  return summary;
}
