// The corpus reaches libFuzzer through the mutator, smallest input first, so a shift touches no
// file and minimises the corpus as it starts: an input stays only if it shows something new. An
// input that this campaign has run is judged by its memo.
//
// The mutator writes each input's program, to skip repeats and to cut off the bytes that do not
// matter. An input's size then follows its program's, and libFuzzer keeps the cheapest of each
// kind.
//
// libFuzzer picks a member of the corpus for a visit. All are picked alike whatever they cost, but
// a dear one gets a shorter visit.
#include "fuzz/worker.h"

#include <time.h>

#include "fuzz/suspect.h"
#include "fuzz/visit.h"
#include "semantics/terms/term.h"

enum {
  FRESH_PERCENT = 4,
  STARVING_FRESH_PERCENT = 40,
  GENTLE_PERCENT = 80,
  STARVING_GENTLE_PERCENT = 60,
  STARVING_VISIT_MICROSECONDS = 3000,
  WALK_MICROSECONDS = 4000, // from a member of the usual cost
  PASS = 0xff, // this byte alone is no case: it uses up a turn of a visit whose time is over
  TRUSTED_CASES = 500, // for each that was invalid
  CASES_A_SAMPLE = 256,
  MUTATION_TRIES = 16,
  SOLVER_MILLISECONDS = 150,
  SOLVER_SURPLUS = 100000, // with this much time unused, cases that are not novel get some
};

typedef enum { ORIGIN_OUTSIDE, ORIGIN_REPLAY, ORIGIN_FRESH, ORIGIN_VISIT } Origin;

struct Worker {
  const WorkerOptions *options;
  const Shift *shift;
  Examiner examiner;
  GRand *random;
  Entry **accounts;   // an ENTRY_TARGET for each assignment
  GHashTable *kept;   // of Firing, by the hashes of inputs
  GHashTable *fired;  // the patterns that have
  unsigned replaying; // the assignment whose corpus is being handed over
  Repeats *repeats;
  Visit visit;
  bool is_visiting;     // libFuzzer's corpus is not empty
  unsigned visit_turns; // so far
  int64_t visit_end;    // on the clock
  Draft draft;          // its program is null once it has been run
  Origin origin;
  bool is_seeded;
  unsigned walks;
  double cost_of_walks; // of the members that they began at
  double total_weight;
  int64_t clock, last_reading;
  int64_t sample_start; // the CPU time at which the case at hand began, if it is sampled; or 0
};

static const Assignment *assignment_at(const Worker *worker, unsigned index) {
  return &g_array_index(worker->shift->assignments, Assignment, index);
}

Worker *worker_new(const WorkerOptions *options, const Shift *shift, Board *board,
                   Channel *channel) {
  Worker *worker = g_new0(Worker, 1);
  worker->options = options;
  worker->shift = shift;
  examiner_start(&worker->examiner, &options->examiner, board, channel);
  worker->examiner.feedback = feedback_new();
  worker->random = g_rand_new_with_seed(0);
  worker->kept = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  worker->repeats = options->repeats ? options->repeats : repeats_new();
  worker->fired = g_hash_table_new(NULL, NULL);
  worker->accounts = g_new(Entry *, shift->assignments->len);
  for (unsigned i = 0; i < shift->assignments->len; i++) {
    const Assignment *assignment = assignment_at(worker, i);
    worker->accounts[i] = board_add(board, ENTRY_TARGET, assignment->target->name, NULL, 0);
    worker->total_weight += assignment->weight;
  }
  worker->last_reading = g_get_monotonic_time();
  return worker;
}

void worker_free(Worker *worker) {
  examiner_end(&worker->examiner);
  feedback_free(worker->examiner.feedback);
  g_rand_free(worker->random);
  g_hash_table_unref(worker->kept);
  g_hash_table_unref(worker->fired);
  if (!worker->options->repeats)
    repeats_free(worker->repeats);
  g_free(worker->accounts);
  g_free(worker);
}

static void post_input(Worker *worker, const Target *target, const Input *input, size_t size) {
  Input stored = *input;
  stored.target = 0;
  board_add(worker->examiner.board, ENTRY_INPUT, target->name, &stored, size);
}

static Firing *keep(Worker *worker, const Target *target, const Input *input, size_t size) {
  void *key = GSIZE_TO_POINTER(hash_bytes(0, input, size));
  Firing *firing = g_hash_table_lookup(worker->kept, key);
  if (!firing) {
    g_hash_table_insert(worker->kept, key, firing = g_new0(Firing, 1));
    post_input(worker, target, input, size);
  }
  return firing;
}

static bool next_replay(Worker *worker, Input *input) {
  for (; worker->replaying < worker->shift->assignments->len; worker->replaying++) {
    const GPtrArray *inputs = assignment_at(worker, worker->replaying)->inputs;
    uint64_t *replayed = &worker->accounts[worker->replaying]->numbers[TARGET_REPLAYED];
    if (inputs && *replayed < inputs->len) {
      GBytes *bytes = g_ptr_array_index(inputs, (*replayed)++);
      input_read(input, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
      input->target = worker->replaying;
      return true;
    }
  }
  return false;
}

// A fresh input seldom fires, so one whose target is not starving is often passed over.
static bool draw(Worker *worker, Input *input, bool is_forced) {
  double ticket = g_rand_double(worker->random) * worker->total_weight;
  unsigned index = 0;
  while (index + 1 < worker->shift->assignments->len &&
         (ticket -= assignment_at(worker, index)->weight) > 0)
    index++;
  const Assignment *assignment = assignment_at(worker, index);
  int percent = assignment->is_starving ? STARVING_FRESH_PERCENT : FRESH_PERCENT;
  if (!is_forced && g_rand_int_range(worker->random, 0, 100) >= percent)
    return false;
  input->target = index;
  input_draw(input, worker->options->plan, assignment->target, worker->random);
  return true;
}

static const Assignment *assignment_of(const Worker *worker, const Input *input) {
  return assignment_at(worker, input->target % worker->shift->assignments->len);
}

static void write_program(Worker *worker) {
  const Target *target = assignment_of(worker, &worker->draft.input)->target;
  examiner_prepare(&worker->examiner, target);
  draft_write(&worker->draft, worker->options->plan, target);
}

static int64_t time_for_walk(Worker *worker) {
  double cost = visit_cost(&worker->visit);
  double usual = (worker->cost_of_walks += cost) / ++worker->walks;
  return (int64_t)(WALK_MICROSECONDS * CLAMP(usual / cost, 0.25, 3));
}

// libFuzzer hands over only inputs that it has kept. One that we have not kept covers new edges of
// instrumented code, which only libFuzzer can see.
static void begin_visit(Worker *worker, const uint8_t *bytes, size_t size) {
  worker->visit_turns = 0;
  worker->visit_end = worker->clock + STARVING_VISIT_MICROSECONDS;
  worker->is_visiting = size >= INPUT_HEADER_SIZE;
  if (!worker->is_visiting)
    return;
  Draft *member = &worker->draft;
  input_read(&member->input, bytes, size);
  write_program(worker);
  const Assignment *assignment = assignment_of(worker, &member->input);
  Firing firing = *keep(worker, assignment->target, &member->input, member->size);
  visit_begin(&worker->visit, member, assignment->is_starving ? (Firing){0} : firing,
              worker->random);
  if (!assignment->is_starving)
    worker->visit_end = worker->clock + time_for_walk(worker);
}

// The search for a rare pattern stays with the member, as a walk would keep to the common ones.
static bool is_walking(const Worker *worker) {
  return !assignment_of(worker, &worker->visit.here.input)->is_starving;
}

// Most nudges leave the pattern firing, so they check the most; bolder changes reach further. The
// walk goes on through the programs that are known to fire, until it comes to a new one.
static void write_neighbour(Worker *worker) {
  Visit *visit = &worker->visit;
  const Target *target = assignment_of(worker, &visit->here.input)->target;
  bool is_gentle = g_rand_int_range(worker->random, 0, 100) <
                   (is_walking(worker) ? GENTLE_PERCENT : STARVING_GENTLE_PERCENT);
  for (unsigned tries = 0; tries < MUTATION_TRIES; tries++) {
    visit_propose(visit, &worker->draft.input, is_gentle && tries < MUTATION_TRIES * 3 / 4,
                  worker->options->plan, target, worker->random);
    write_program(worker);
    Seen seen = repeats_find(worker->repeats, worker->draft.hash);
    if (seen == SEEN_NEVER)
      return;
    if (is_walking(worker))
      visit_follow(visit, &worker->draft, seen == SEEN_FIRING ? visit->firing : (Firing){0},
                   worker->random);
  }
}

static bool is_last_output(const Worker *worker, const uint8_t *bytes, size_t size) {
  return (size == 1 && *bytes == PASS) ||
         (size == worker->draft.size && memcmp(bytes, &worker->draft.input, size) == 0);
}

size_t worker_mutate(Worker *worker, uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
  if (!worker->is_seeded)
    g_rand_set_seed(worker->random, seed);
  Input replay;
  bool is_replay = next_replay(worker, &replay);
  if (is_replay)
    worker->visit_turns = VISIT_CASES;
  else if (!worker->is_seeded || worker->visit_turns >= VISIT_CASES ||
           !is_last_output(worker, bytes, size))
    begin_visit(worker, bytes, size);
  worker->is_seeded = true;
  worker->visit_turns++;
  if (is_replay) {
    worker->origin = ORIGIN_REPLAY;
    worker->draft.input = replay;
  } else if (worker->clock >= worker->visit_end) {
    *bytes = PASS;
    return 1;
  } else {
    bool is_fresh = draw(worker, &worker->draft.input, !worker->is_visiting);
    worker->origin = is_fresh ? ORIGIN_FRESH : ORIGIN_VISIT;
  }
  (worker->origin == ORIGIN_VISIT ? write_neighbour : write_program)(worker);
  size = MIN(capacity, worker->draft.size);
  memcpy(bytes, &worker->draft.input, size);
  return size;
}

// Returns the time since the last call.
static int64_t read_clock(Worker *worker, int64_t nominal) {
  int64_t now = g_get_monotonic_time();
  int64_t passed = worker->options->is_repeatable ? nominal : now - worker->last_reading;
  worker->last_reading = now;
  worker->clock += passed;
  return passed;
}

// A rare pattern may fire by chance under another target's program, and its own should know how.
static void share_rare_firings(Worker *worker, const RewriteResult *result, const Input *input,
                               size_t size) {
  const WorkerOptions *options = worker->options;
  for (unsigned i = 0; options->census && i < result->steps->len; i++) {
    const char *name = g_array_index(result->steps, FiredStep, i).name;
    if (!g_hash_table_add(worker->fired, (void *)name))
      continue;
    const Target *home = g_hash_table_lookup(options->plan->homes, name);
    if (home && census_firings(options->census, name) < RARE_FIRINGS)
      post_input(worker, home, input, size);
  }
}

static void consider_solver(Worker *worker, const Case *job, bool is_novel, Entry *account) {
  uint64_t *spent = &worker->examiner.board->counts[COUNT_SOLVER_TIME];
  double share = worker->options->solver_share;
  int64_t credit =
      worker->shift->solver_credit + (int64_t)(share * (double)worker->clock) - (int64_t)*spent;
  if (share <= 0 || worker->origin == ORIGIN_REPLAY || credit <= (is_novel ? 0 : SOLVER_SURPLUS))
    return;
  g_autoptr(GPtrArray) results = examiner_solve(&worker->examiner, job, SOLVER_MILLISECONDS);
  int64_t time = read_clock(worker, NOMINAL_SOLVER_MICROSECONDS);
  *spent += time;
  account->numbers[TARGET_TIME] += time;
}

// The subject is the step on the op in focus that has fired least, or `wanted` if that is among
// them. A case that would be refuted again, or cannot be checked, has none.
static Firing find_firing(Worker *worker, const Case *job, const GPtrArray *results,
                          const char *wanted) {
  Firing firing = {0};
  uint64_t fewest = UINT64_MAX;
  for (unsigned i = 0; i < results->len; i++) {
    const RewriteResult *result = g_ptr_array_index(results, i);
    if (result->outcome.verdict == VERDICT_REFUTED ||
        result->outcome.verdict == VERDICT_UNSUPPORTED)
      return (Firing){0};
    for (unsigned j = 0; j < result->steps->len; j++) {
      const FiredStep *step = &g_array_index(result->steps, FiredStep, j);
      bool has_root = step->kind == STEP_PATTERN || step->kind == STEP_FOLD;
      firing.steps += step_kind_fires(step->kind);
      if (!step_kind_fires(step->kind) || (step->kind == STEP_FOLD && !job->target->has_folder) ||
          (has_root && job->root && strcmp(step->root, job->root) != 0))
        continue;
      const Entry *pattern = tally_pattern(worker->examiner.tally, step->name);
      uint64_t firings = step->name == wanted ? 0 : pattern->numbers[PATTERN_FIRINGS];
      firing.subject = firings < fewest ? step->name : firing.subject;
      fewest = MIN(fewest, firings);
    }
  }
  return firing;
}

static void follow(Worker *worker, const Case *job, const GPtrArray *results) {
  Firing firing = find_firing(worker, job, results, worker->visit.firing.subject);
  if (firing.subject)
    repeats_note(worker->repeats, worker->draft.hash, SEEN_FIRING);
  if (worker->origin == ORIGIN_VISIT && is_walking(worker))
    visit_follow(&worker->visit, &worker->draft, firing, worker->random);
}

// The features of a program also depend on the op in focus.
static uint64_t memo_key(const Worker *worker, const Input *input) {
  return hash_mix(worker->draft.hash, input->root);
}

static Merit rate(Worker *worker, Features features, const Input *input, size_t size) {
  return feedback_rate(worker->examiner.feedback, features, size / CHOICES_RECORD_SIZE,
                       assignment_of(worker, input)->is_starving);
}

// Returns whether a memo has spared the input its run.
static bool recall(Worker *worker, const Input *input, size_t size) {
  Memo memo;
  if (worker->origin != ORIGIN_REPLAY || !worker->options->memos ||
      !memos_find(worker->options->memos, memo_key(worker, input), &memo))
    return false;
  if (rate(worker, memo.features, input, size) != MERIT_NONE)
    *keep(worker, assignment_of(worker, input)->target, input, size) = memo.firing;
  return true;
}

static void learn(Worker *worker, const Case *job, const GPtrArray *results, const Input *input,
                  size_t size) {
  Entry *account = worker->accounts[input->target];
  Features features = feedback_end(worker->examiner.feedback);
  Merit merit = rate(worker, features, input, size);
  bool is_novel = merit == MERIT_NOVEL;
  if (merit != MERIT_NONE) {
    Firing firing = find_firing(worker, job, results, NULL);
    *keep(worker, job->target, input, size) = firing;
    if (worker->options->memos)
      memos_note(worker->options->memos, memo_key(worker, input), &(Memo){firing, features});
  }
  follow(worker, job, results);
  account->numbers[TARGET_NOVEL] += is_novel && worker->origin != ORIGIN_REPLAY;
  bool is_open = false;
  for (unsigned i = 0; i < results->len; i++) {
    const RewriteResult *result = g_ptr_array_index(results, i);
    account->numbers[TARGET_FIRED] += result->fired;
    account->numbers[TARGET_HITS] += result->outcome.verdict == VERDICT_REFUTED;
    is_open |= result->fired && result->outcome.verdict == VERDICT_TESTED;
    share_rare_firings(worker, result, input, size);
  }
  if (is_open)
    consider_solver(worker, job, is_novel, account);
}

// Verifying a program takes a twelfth of a case. Fresh and stored ones always are, and show how far
// the generator can be trusted with the neighbours of valid ones.
static bool is_trusted(const Worker *worker) {
  const uint64_t *counts = worker->examiner.board->counts;
  const WorkerOptions *options = worker->options;
  bool has_good_record = options->earlier_cases >= TRUSTED_CASES * (options->earlier_invalid + 1);
  return worker->origin == ORIGIN_VISIT && !worker->draft.input.seed &&
         counts[COUNT_CASES] >= TRUSTED_CASES * (counts[COUNT_INVALID] + !has_good_record);
}

static int64_t cpu_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

// A sampled case is timed from the end of the one before, so with libFuzzer and the generator, and
// then MLIR runs it again alone. After a fault, MLIR might not get to its end.
static void sample_time(Worker *worker, const Case *job, const GPtrArray *results) {
  uint64_t *counts = worker->examiner.board->counts;
  if (worker->sample_start && results && !suspect_refutation(results)) {
    int64_t middle = cpu_nanoseconds();
    examiner_run_unchecked(&worker->examiner, job);
    counts[COUNT_SAMPLED_TIME] += middle - worker->sample_start;
    counts[COUNT_MLIR_TIME] += cpu_nanoseconds() - middle;
  }
  worker->sample_start = counts[COUNT_CASES] % CASES_A_SAMPLE ? 0 : cpu_nanoseconds();
}

static bool run_draft(Worker *worker, const Input *input, size_t size) {
  const Draft *draft = &worker->draft;
  bool is_repeat = repeats_find(worker->repeats, draft->hash) != SEEN_NEVER;
  repeats_note(worker->repeats, draft->hash, SEEN_IDLE);
  const Target *target = assignment_of(worker, input)->target;
  Case job = {.target = target,
              .program = draft->program,
              .is_generated = !input->seed,
              .root = target->root ? target->root : input_focus(input, worker->options->plan).root,
              .seed = (hash_bytes(0, input, size) >> 32) + worker->shift->seed,
              .order_seed = input->order,
              .veto_seed = input->veto,
              .is_trusted = is_trusted(worker),
              .is_repeat = is_repeat};
  Entry *account = worker->accounts[input->target];
  account->numbers[TARGET_CASES]++;
  g_autoptr(GPtrArray) results = examiner_run(&worker->examiner, &job);
  account->numbers[TARGET_TIME] += read_clock(worker, NOMINAL_CASE_MICROSECONDS);
  if (results)
    learn(worker, &job, results, input, size);
  sample_time(worker, &job, results);
  return results;
}

bool worker_run(Worker *worker, const uint8_t *bytes, size_t size) {
  if (size < INPUT_HEADER_SIZE)
    return false;
  Input input;
  input_read(&input, bytes, size);
  Draft *draft = &worker->draft;
  if (!draft->program || memcmp(&input, &draft->input, sizeof input) != 0) {
    draft->input = input;
    worker->origin = ORIGIN_OUTSIDE;
    write_program(worker);
  }
  input.target %= worker->shift->assignments->len;
  bool is_useful = recall(worker, &input, draft->size) || run_draft(worker, &input, draft->size);
  worker->examiner.board->activity = ACTIVITY_IDLE;
  draft->program = NULL;
  return is_useful;
}

bool worker_is_done(const Worker *worker) {
  const Board *board = worker->examiner.board;
  return board->stop || board->counts[COUNT_CASES] >= worker->shift->cases ||
         (worker->clock >= worker->shift->microseconds && worker->origin != ORIGIN_REPLAY);
}
