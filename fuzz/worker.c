// The corpus reaches libFuzzer through the mutator, smallest input first, so a shift touches no
// file and minimises the corpus as it starts: an input stays only if it shows something new.
//
// The mutator writes each input's program, to skip repeats and to cut off the bytes that do not
// matter. An input's size then follows its program's, and libFuzzer keeps the cheapest of each
// kind.
//
// libFuzzer picks a member of the corpus for a visit. A visit is a random walk among the programs
// that fire the member's rarest pattern: it meets ever new ones, of which most fire, and similar
// cases run faster in a row. Each visit has the same time, so dear members get fewer cases.
#include "fuzz/worker.h"

#include "fuzz/input.h"
#include "semantics/terms/term.h"

enum {
  FRESH_PERCENT = 4,
  STARVING_FRESH_PERCENT = 40,
  GENTLE_PERCENT = 80,
  STARVING_GENTLE_PERCENT = 60,
  VISIT_MICROSECONDS = 3000,
  PASS = 0xff, // this byte alone is no case: it uses up a turn of a visit whose time is over
  TRUSTED_CASES = 500, // for each that was invalid
  MUTATION_TRIES = 16,
  SOLVER_MILLISECONDS = 150,
  SOLVER_SURPLUS = 100000, // with this much time unused, cases that are not novel get some
};

typedef struct {
  Input input;         // where the walk stands
  size_t size, length; // of the input, and of its program; the second is 0 until it is known
  const char *subject; // the pattern that must go on firing; null for any
  unsigned turns;
  int64_t end; // on the worker's clock
} Visit;

typedef enum { ORIGIN_OUTSIDE, ORIGIN_REPLAY, ORIGIN_FRESH, ORIGIN_VISIT } Origin;

// What an input that was kept did.
typedef struct {
  const char *subject;
  size_t length;
} Record;

struct Worker {
  const WorkerOptions *options;
  const Shift *shift;
  Examiner examiner;
  GRand *random;
  Entry **accounts;   // an ENTRY_TARGET for each assignment
  GHashTable *kept;   // of Record, by the hashes of inputs
  GHashTable *fired;  // the patterns that have
  unsigned replaying; // the assignment whose corpus is being handed over
  Repeats *repeats;
  Visit visit;
  Input written;
  size_t written_size;
  uint64_t written_hash;  // of its case
  const Program *program; // of `written`, or null
  Origin origin;
  bool is_seeded;
  double total_weight;
  int64_t clock, last_reading;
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

static uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size) {
  uint64_t hash = hash_mix(seed, size), word;
  for (; size >= sizeof word; size -= sizeof word, bytes = (const char *)bytes + sizeof word) {
    memcpy(&word, bytes, sizeof word);
    hash = hash_mix(hash, word);
  }
  word = 0;
  memcpy(&word, bytes, size);
  return hash_mix(hash, word);
}

static void post_input(Worker *worker, const Target *target, const Input *input, size_t size) {
  Input stored = *input;
  stored.target = 0;
  board_add(worker->examiner.board, ENTRY_INPUT, target->name, &stored, size);
}

static Record *keep(Worker *worker, const Target *target, const Input *input, size_t size) {
  void *key = GSIZE_TO_POINTER(hash_bytes(0, input, size));
  Record *record = g_hash_table_lookup(worker->kept, key);
  if (!record) {
    g_hash_table_insert(worker->kept, key, record = g_new0(Record, 1));
    post_input(worker, target, input, size);
  }
  return record;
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
  Input *input = &worker->written;
  const Target *target = assignment_of(worker, input)->target;
  examiner_prepare(&worker->examiner, target);
  worker->program = input_program(input, worker->options->plan, &worker->written_size);
  memset((char *)input + worker->written_size, 0, sizeof *input - worker->written_size);
  worker->written_hash = hash_bytes((uint64_t)target->index << 16 | input->order << 8 | input->veto,
                                    worker->program->text, worker->program->length);
}

// libFuzzer hands over only inputs that it has kept. One that we have not kept covers new edges of
// instrumented code, which only libFuzzer can see.
static void begin_visit(Worker *worker, const uint8_t *bytes, size_t size) {
  Visit *visit = &worker->visit;
  *visit = (Visit){.size = MIN(size, sizeof(Input)), .end = worker->clock + VISIT_MICROSECONDS};
  input_read(&visit->input, bytes, size);
  if (size < INPUT_HEADER_SIZE)
    return;
  const Record *record =
      keep(worker, assignment_of(worker, &visit->input)->target, &visit->input, visit->size);
  visit->subject = record->subject;
  visit->length = record->length;
}

// There are far more large programs than small ones, so the walk needs a pull towards the small.
static void consider_moving(Worker *worker, size_t length) {
  Visit *visit = &worker->visit;
  double ratio = (double)visit->length / (double)length;
  if (assignment_of(worker, &visit->input)->is_starving ||
      (ratio < 1 && g_rand_double(worker->random) > ratio * ratio * ratio * ratio))
    return;
  visit->input = worker->written;
  visit->size = worker->written_size;
  visit->length = length;
}

// Most nudges leave the pattern firing, so they check the most; bolder changes reach further. Many
// of either kind change a byte that the generator does not read.
static void write_neighbour(Worker *worker) {
  const Visit *visit = &worker->visit;
  const Assignment *assignment = assignment_of(worker, &visit->input);
  bool is_gentle = g_rand_int_range(worker->random, 0, 100) <
                   (assignment->is_starving ? STARVING_GENTLE_PERCENT : GENTLE_PERCENT);
  for (unsigned tries = 0; tries < MUTATION_TRIES; tries++) {
    worker->written = visit->input;
    if (is_gentle && tries < MUTATION_TRIES * 3 / 4)
      input_nudge(&worker->written, visit->size, worker->random);
    else
      input_mutate(&worker->written, visit->size, worker->options->plan, assignment->target,
                   worker->random);
    write_program(worker);
    Seen seen = repeats_find(worker->repeats, worker->written_hash);
    if (seen == SEEN_NEVER)
      return;
    if (seen == SEEN_FIRING)
      consider_moving(worker, worker->program->length);
  }
}

static bool is_last_output(const Worker *worker, const uint8_t *bytes, size_t size) {
  return (size == 1 && *bytes == PASS) ||
         (size == worker->written_size && memcmp(bytes, &worker->written, size) == 0);
}

size_t worker_mutate(Worker *worker, uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
  Visit *visit = &worker->visit;
  if (!worker->is_seeded)
    g_rand_set_seed(worker->random, seed);
  if (!worker->is_seeded || visit->turns == VISIT_CASES || !is_last_output(worker, bytes, size))
    begin_visit(worker, bytes, size);
  worker->is_seeded = true;
  visit->turns++;
  if (next_replay(worker, &worker->written)) {
    worker->origin = ORIGIN_REPLAY;
  } else if (worker->clock >= visit->end) {
    *bytes = PASS;
    return 1;
  } else {
    bool is_fresh = draw(worker, &worker->written, visit->size < INPUT_HEADER_SIZE);
    worker->origin = is_fresh ? ORIGIN_FRESH : ORIGIN_VISIT;
  }
  (worker->origin == ORIGIN_VISIT ? write_neighbour : write_program)(worker);
  size = MIN(capacity, worker->written_size);
  memcpy(bytes, &worker->written, size);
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

// Of the steps on the op in focus, the name of the one that has fired least, or `wanted` if that is
// among them. Null if there is none, or if the case is one to keep away from.
static const char *find_subject(Worker *worker, const Case *job, const GPtrArray *results,
                                const char *wanted) {
  const char *subject = NULL;
  uint64_t fewest = UINT64_MAX;
  for (unsigned i = 0; i < results->len; i++) {
    const RewriteResult *result = g_ptr_array_index(results, i);
    if (result->outcome.verdict == VERDICT_REFUTED ||
        result->outcome.verdict == VERDICT_UNSUPPORTED)
      return NULL;
    for (unsigned j = 0; j < result->steps->len; j++) {
      const FiredStep *step = &g_array_index(result->steps, FiredStep, j);
      bool has_root = step->kind == STEP_PATTERN || step->kind == STEP_FOLD;
      if (!step_kind_fires(step->kind) || (step->kind == STEP_FOLD && !job->target->has_folder) ||
          (has_root && job->root && strcmp(step->root, job->root) != 0))
        continue;
      uint64_t firings =
          step->name == wanted
              ? 0
              : tally_pattern(worker->examiner.tally, step->name)->numbers[PATTERN_FIRINGS];
      subject = firings < fewest ? step->name : subject;
      fewest = MIN(fewest, firings);
    }
  }
  return subject;
}

static void follow(Worker *worker, const Case *job, const GPtrArray *results) {
  const char *wanted = worker->visit.subject, *subject = find_subject(worker, job, results, wanted);
  if (!subject)
    return;
  repeats_note(worker->repeats, worker->written_hash, SEEN_FIRING);
  if (worker->origin == ORIGIN_VISIT && (subject == wanted || !wanted))
    consider_moving(worker, job->program->length);
}

static void learn(Worker *worker, const Case *job, const GPtrArray *results, const Input *input,
                  size_t size) {
  Entry *account = worker->accounts[input->target];
  Merit merit = feedback_end(worker->examiner.feedback, size / CHOICES_RECORD_SIZE,
                             assignment_at(worker, input->target)->is_starving);
  bool is_novel = merit == MERIT_NOVEL;
  if (merit != MERIT_NONE)
    *keep(worker, job->target, input, size) =
        (Record){find_subject(worker, job, results, NULL), job->program->length};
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
  return worker->origin == ORIGIN_VISIT && !worker->written.seed &&
         counts[COUNT_CASES] >= TRUSTED_CASES * (counts[COUNT_INVALID] + 1);
}

bool worker_run(Worker *worker, const uint8_t *bytes, size_t size) {
  if (size < INPUT_HEADER_SIZE)
    return false;
  Input input;
  input_read(&input, bytes, size);
  if (!worker->program || memcmp(&input, &worker->written, sizeof input) != 0) {
    worker->written = input;
    worker->origin = ORIGIN_OUTSIDE;
    write_program(worker);
  }
  size = worker->written_size;
  bool is_repeat = repeats_find(worker->repeats, worker->written_hash) != SEEN_NEVER;
  repeats_note(worker->repeats, worker->written_hash, SEEN_IDLE);
  input.target %= worker->shift->assignments->len;
  const Target *target = assignment_of(worker, &input)->target;
  Case job = {.target = target,
              .program = g_steal_pointer(&worker->program),
              .is_generated = !input.seed,
              .root = target->root ? target->root : input_focus(&input, worker->options->plan).root,
              .seed = (hash_bytes(0, &input, size) >> 32) + worker->shift->seed,
              .order_seed = input.order,
              .veto_seed = input.veto,
              .is_trusted = is_trusted(worker),
              .is_repeat = is_repeat};
  Entry *account = worker->accounts[input.target];
  account->numbers[TARGET_CASES]++;
  g_autoptr(GPtrArray) results = examiner_run(&worker->examiner, &job);
  account->numbers[TARGET_TIME] += read_clock(worker, NOMINAL_CASE_MICROSECONDS);
  if (results)
    learn(worker, &job, results, &input, size);
  worker->examiner.board->activity = ACTIVITY_IDLE;
  return results;
}

bool worker_is_done(const Worker *worker) {
  const Board *board = worker->examiner.board;
  return board->stop || board->counts[COUNT_CASES] >= worker->shift->cases ||
         (worker->clock >= worker->shift->microseconds && worker->origin != ORIGIN_REPLAY);
}
