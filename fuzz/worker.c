// The corpus reaches libFuzzer through the mutator, smallest input first, so a shift touches no
// file and minimises the corpus as it starts: an input stays only if it shows something new.
//
// The mutator writes each input's program, to skip repeats and to cut off the bytes that do not
// matter. An input's size then follows its program's, and libFuzzer keeps the cheapest of each
// kind.
#include "fuzz/worker.h"

#include "fuzz/input.h"

enum {
  RECENT_CASES = 1 << 15,
  FRESH_PERCENT = 10,
  STARVING_FRESH_PERCENT = 40,
  GENTLE_PERCENT = 60,
  MUTATION_TRIES = 16,
  SOLVER_MILLISECONDS = 150,
  SOLVER_SURPLUS = 100000, // with this much time unused, cases that are not novel get some
};

struct Worker {
  const WorkerOptions *options;
  const Shift *shift;
  Examiner examiner;
  GRand *random;
  Entry **accounts;   // an ENTRY_TARGET for each assignment
  GHashTable *kept;   // the hashes of inputs
  GHashTable *fired;  // the patterns that have
  unsigned replaying; // the assignment whose corpus is being handed over
  Input written;
  const Program *program; // of `written`, or null
  bool is_seeded, is_replay;
  double total_weight;
  int64_t clock, last_reading;
  uint32_t recent[RECENT_CASES];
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
  worker->kept = g_hash_table_new(NULL, NULL);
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
  g_free(worker->accounts);
  g_free(worker);
}

static uint32_t hash_bytes(const void *bytes, size_t size) {
  uint64_t hash = size;
  for (size_t done = 0; done < size; done += sizeof hash) {
    uint64_t word = 0;
    memcpy(&word, (const char *)bytes + done, MIN(sizeof word, size - done));
    hash = (hash ^ word ^ hash >> 29) * 0x9E3779B97F4A7C15U;
  }
  return hash >> 32;
}

static void post_input(Worker *worker, const Target *target, const Input *input, size_t size) {
  Input stored = *input;
  stored.target = 0;
  board_add(worker->examiner.board, ENTRY_INPUT, target->name, &stored, size);
}

static void keep(Worker *worker, const Target *target, const Input *input, size_t size) {
  if (g_hash_table_add(worker->kept, GUINT_TO_POINTER(hash_bytes(input, size))))
    post_input(worker, target, input, size);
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

// Many mutations change a byte that the generator does not read.
static bool is_repeat(Worker *worker, const Input *input, const Program *program) {
  uint32_t hash = hash_bytes(program->text, program->length) +
                  0x9E3779B9U * ((uint32_t)input->target << 16 | input->order << 8 | input->veto);
  uint32_t *place = &worker->recent[hash % RECENT_CASES];
  bool repeats = *place == hash;
  *place = hash;
  return repeats;
}

static const Target *target_of(const Worker *worker, const Input *input) {
  return assignment_at(worker, input->target % worker->shift->assignments->len)->target;
}

static size_t write_program(Worker *worker) {
  size_t size;
  examiner_prepare(&worker->examiner, target_of(worker, &worker->written));
  worker->program = input_program(&worker->written, worker->options->plan, &size);
  memset((char *)&worker->written + size, 0, sizeof worker->written - size);
  return size;
}

size_t worker_mutate(Worker *worker, uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
  if (!worker->is_seeded)
    g_rand_set_seed(worker->random, seed);
  worker->is_seeded = true;
  Input base, *input = &worker->written;
  input_read(&base, bytes, size);
  size_t base_size = MIN(size, sizeof base);
  // libFuzzer hands over only inputs that it has kept. One that we have not kept covers new edges
  // of instrumented code, which only libFuzzer can see.
  if (base_size >= INPUT_HEADER_SIZE)
    keep(worker, target_of(worker, &base), &base, base_size);
  worker->is_replay = next_replay(worker, input);
  bool is_ready = worker->is_replay || draw(worker, input, base_size < INPUT_HEADER_SIZE);
  // Most nudges leave the pattern firing, so they check the most; bolder changes reach further.
  bool is_gentle = g_rand_int_range(worker->random, 0, 100) < GENTLE_PERCENT;
  for (unsigned tries = 0; tries < MUTATION_TRIES; tries++) {
    if (!is_ready) {
      *input = base;
      if (is_gentle && tries < MUTATION_TRIES / 2)
        input_nudge(input, base_size, worker->random);
      else
        input_mutate(input, base_size, worker->options->plan, target_of(worker, input),
                     worker->random);
    }
    size = MIN(capacity, write_program(worker));
    if (!is_repeat(worker, input, worker->program) || is_ready)
      break;
  }
  memcpy(bytes, input, size);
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
  if (share <= 0 || worker->is_replay || credit <= (is_novel ? 0 : SOLVER_SURPLUS))
    return;
  g_autoptr(GPtrArray) results = examiner_solve(&worker->examiner, job, SOLVER_MILLISECONDS);
  int64_t time = read_clock(worker, NOMINAL_SOLVER_MICROSECONDS);
  *spent += time;
  account->numbers[TARGET_TIME] += time;
}

static void learn(Worker *worker, const Case *job, const GPtrArray *results, const Input *input,
                  size_t size) {
  Entry *account = worker->accounts[input->target];
  Merit merit = feedback_end(worker->examiner.feedback, size / CHOICES_RECORD_SIZE,
                             assignment_at(worker, input->target)->is_starving);
  bool is_novel = merit == MERIT_NOVEL;
  if (merit != MERIT_NONE)
    keep(worker, job->target, input, size);
  account->numbers[TARGET_NOVEL] += is_novel && !worker->is_replay;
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

bool worker_run(Worker *worker, const uint8_t *bytes, size_t size) {
  if (size < INPUT_HEADER_SIZE)
    return false;
  Input input;
  input_read(&input, bytes, size);
  if (!worker->program || memcmp(&input, &worker->written, sizeof input) != 0) {
    worker->written = input;
    size = write_program(worker);
  }
  input.target %= worker->shift->assignments->len;
  const Target *target = target_of(worker, &input);
  Case job = {.target = target,
              .program = g_steal_pointer(&worker->program),
              .is_generated = !input.seed,
              .root = target->root ? target->root : input_focus(&input, worker->options->plan).root,
              .seed = hash_bytes(&input, size) + (uint64_t)worker->shift->seed,
              .order_seed = input.order,
              .veto_seed = input.veto};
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
         (worker->clock >= worker->shift->microseconds && !worker->is_replay);
}
