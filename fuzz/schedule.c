// Stride scheduling: each target is charged its time divided by its weight, and those that have
// been charged least go next. So every target gets its share, and one that is slow or crashes gets
// no more.
//
// A pattern that is still rare after its target's turn gets a hunt for as long as it is. Hunts have
// a queue and shifts of their own, as libFuzzer would spend a mixed shift on the larger corpora.
//
// Every target runs each of the user's functions that has its root once as it was written, a few
// in each turn, so that a large suite does not keep the generator waiting.
#include "fuzz/schedule.h"

#include <math.h>

#include "fuzz/input.h"
#include "results/json.h"

enum {
  STARVING_FIRINGS = 4, // after which the corpus has a case to start from
  MOST_TARGETS = 12,
  MOST_INPUTS = 600, // libFuzzer walks its whole corpus for each new feature
  FEWEST_SEEDS = 16, // in a turn
  SEED_MICROSECONDS = 2000,
  HUNTED_SEEDS = 400, // in a turn; they cost little, as few fire and so few are checked
  BRIEFEST_SHIFT = 100000,
  FIRST_SHIFT = 400000,
  LONGEST_SHIFT = 4000000,
  PATIENCE = 10000000,        // after this long, a pattern that has not fired may be out of reach
  FEW_HUNTS = 2,              // so many get a quarter of the time; no number gets more than half
  HUNTING_PATIENCE = 5000000, // once each has had this long, they get half of that
};

typedef struct {
  const Target *target;
  const Target *home; // of a hunt
  double charged;
  double yield, hit_rate; // lately, per case
  int64_t time;
  uint64_t fired;
  unsigned workers;
  GArray *untried; // of unsigned: the seeds yet to be run as they were written, the next last
  bool has_had_turn;
} Account;

struct Schedule {
  const Plan *plan;
  const Census *census;
  Store *store;
  GRand *random;
  GPtrArray *accounts;      // by the index of the target
  GPtrArray *usual, *hunts; // the queues, of the same accounts
  int64_t time;
  double hunting_credit; // microseconds
};

// Each once, in reverse. The target repeats the likelier ones, and has those first.
static GArray *stack_seeds(const Target *target) {
  GArray *stack = g_array_new(false, false, sizeof(unsigned));
  g_autoptr(GHashTable) firsts = g_hash_table_new(NULL, NULL);
  const unsigned *seeds = (const unsigned *)target->seeds->data;
  for (unsigned i = target->seeds->len; i-- > 0;)
    g_hash_table_insert(firsts, GUINT_TO_POINTER(seeds[i]), GUINT_TO_POINTER(i));
  for (unsigned i = target->seeds->len; i-- > 0;)
    if (g_hash_table_lookup(firsts, GUINT_TO_POINTER(seeds[i])) == GUINT_TO_POINTER(i))
      g_array_append_val(stack, seeds[i]);
  return stack;
}

static void close_account(void *account) {
  g_array_unref(((Account *)account)->untried);
  g_free(account);
}

static Account *open_account(Schedule *schedule, const Target *target, GPtrArray *queue) {
  Account *account = g_new(Account, 1);
  *account = (Account){
      .target = target, .charged = g_rand_double(schedule->random), .untried = stack_seeds(target)};
  g_ptr_array_add(schedule->accounts, account);
  g_ptr_array_add(queue, account);
  return account;
}

static Account *account_of(const Schedule *schedule, const Target *target) {
  return g_ptr_array_index(schedule->accounts, target->index);
}

Schedule *schedule_new(const Plan *plan, const Census *census, Store *store, uint64_t seed) {
  Schedule *schedule = g_new0(Schedule, 1);
  *schedule = (Schedule){plan,
                         census,
                         store,
                         g_rand_new_with_seed_array((guint32[]){seed, seed >> 32}, 2),
                         g_ptr_array_new_with_free_func(close_account),
                         g_ptr_array_new(),
                         g_ptr_array_new()};
  for (unsigned i = 0; i < plan->targets->len; i++)
    open_account(schedule, plan_target(plan, i), schedule->usual);
  return schedule;
}

void schedule_free(Schedule *schedule) {
  g_rand_free(schedule->random);
  g_ptr_array_unref(schedule->hunts);
  g_ptr_array_unref(schedule->usual);
  g_ptr_array_unref(schedule->accounts);
  g_free(schedule);
}

static uint64_t firings_of(const Schedule *schedule, const Target *target, unsigned pattern) {
  return census_firings(schedule->census, g_ptr_array_index(target->patterns, pattern));
}

static double weigh(const Account *account) {
  const Target *target = account->target;
  if (account->home)
    return 1;
  double weight = sqrt(MAX(1, target->patterns->len)) * (target->root ? 1 : 2);
  if (account->fired < RARE_FIRINGS)
    weight *= account->time < PATIENCE ? 3 : 1.5;
  return weight * (1 + MIN(2, 100 * account->yield)) / (1 + 20 * account->hit_rate);
}

static void start_hunts(Schedule *schedule, const Target *home) {
  for (unsigned i = 0; i < home->patterns->len; i++) {
    const Target *hunt = firings_of(schedule, home, i) < RARE_FIRINGS
                             ? plan_add_hunt(schedule->plan, home, i)
                             : NULL;
    if (hunt)
      open_account(schedule, hunt, schedule->hunts)->home = home;
  }
}

// The pattern's own target goes on from what the hunt has found, with the whole set.
static void end_hunts(Schedule *schedule) {
  for (unsigned i = schedule->hunts->len; i-- > 0;) {
    const Account *account = g_ptr_array_index(schedule->hunts, i);
    if (firings_of(schedule, account->target, 0) < RARE_FIRINGS || account->workers)
      continue;
    g_autoptr(GPtrArray) inputs = store_inputs(schedule->store, account->target->name);
    for (unsigned j = 0; j < inputs->len; j++)
      store_add(schedule->store, account->home->name, g_bytes_get_data(inputs->pdata[j], NULL),
                g_bytes_get_size(inputs->pdata[j]));
    g_ptr_array_remove_index(schedule->hunts, i);
  }
}

// A hunt checks few cases, so the longer all have gone on in vain, the less time they get.
static double hunting_share(const Schedule *schedule) {
  unsigned count = schedule->hunts->len;
  int64_t least = INT64_MAX;
  for (unsigned i = 0; i < count; i++)
    least = MIN(least, ((const Account *)g_ptr_array_index(schedule->hunts, i))->time);
  return 0.5 * count / (count + FEW_HUNTS) / (1 + (double)least / HUNTING_PATIENCE);
}

// Workers share a target only if there are too few to go round.
static int next_first(const void *left, const void *right) {
  const Account *first = *(Account *const *)left, *second = *(Account *const *)right;
  if (first->workers != second->workers)
    return first->workers < second->workers ? -1 : 1;
  return (first->charged > second->charged) - (first->charged < second->charged);
}

// Early shifts are short, so that even a brief campaign comes to every target.
static Shift size_shift(Schedule *schedule, unsigned workers, int64_t horizon) {
  int64_t shifts = 2 * (int64_t)MAX(workers, schedule->plan->targets->len / MOST_TARGETS);
  int64_t length = CLAMP(schedule->time / shifts, FIRST_SHIFT, LONGEST_SHIFT);
  return (Shift){g_array_new(false, false, sizeof(Assignment)), g_rand_int(schedule->random),
                 MAX(MIN(BRIEFEST_SHIFT, horizon / (2 * (int64_t)workers) + 1),
                     MIN(length, horizon / shifts))};
}

// A seed as it was written is a header alone; a stored input always has some choices.
static GPtrArray *take_inputs(Schedule *schedule, Account *account, int64_t microseconds) {
  GPtrArray *inputs = store_inputs(schedule->store, account->target->name);
  GArray *untried = account->untried;
  int64_t quota =
      account->home ? HUNTED_SEEDS : MAX(FEWEST_SEEDS, microseconds / SEED_MICROSECONDS);
  for (; quota > 0 && untried->len; quota--) {
    Input input = {.seed = 1 + g_array_index(untried, unsigned, untried->len - 1)};
    g_ptr_array_add(inputs, g_bytes_new(&input, INPUT_HEADER_SIZE));
    g_array_set_size(untried, untried->len - 1);
  }
  return inputs;
}

// Those that the worker did not come to, because it died or was stopped.
static void return_seeds(Account *account, const GPtrArray *inputs, uint64_t replayed) {
  for (unsigned i = inputs->len; i-- > replayed;) {
    size_t size;
    const void *bytes = g_bytes_get_data(inputs->pdata[i], &size);
    Input input;
    input_read(&input, bytes, size);
    if (size == INPUT_HEADER_SIZE && input.seed--)
      g_array_append_val(account->untried, input.seed);
  }
}

Shift schedule_next(Schedule *schedule, unsigned workers, int64_t horizon) {
  Shift shift = size_shift(schedule, workers, horizon);
  end_hunts(schedule);
  bool hunts = schedule->hunts->len && schedule->hunting_credit > 0;
  GPtrArray *queue = hunts ? schedule->hunts : schedule->usual;
  g_ptr_array_sort(queue, next_first);
  unsigned most = CLAMP(queue->len / workers, 1, MOST_TARGETS), inputs = 0;
  if (hunts)
    shift.microseconds = MIN(shift.microseconds, (int64_t)most * BRIEFEST_SHIFT);
  schedule->hunting_credit += (hunting_share(schedule) - hunts) * (double)shift.microseconds;

  const Account *first = g_ptr_array_index(queue, 0);
  for (unsigned i = 0; i < most; i++) {
    Account *account = g_ptr_array_index(queue, i);
    inputs += store_count(schedule->store, account->target->name);
    if (i > 0 && (inputs > MOST_INPUTS || account->workers ||
                  account->charged > first->charged + (double)shift.microseconds / most))
      break;
    account->workers++;
    Assignment assignment = {account->target,
                             take_inputs(schedule, account, shift.microseconds / most),
                             account->fired < STARVING_FIRINGS, weigh(account)};
    g_array_append_val(shift.assignments, assignment);
  }
  return shift;
}

// The inputs that were replayed leave the corpus, and those that still earn a place come back.
static void settle_target(Schedule *schedule, const Assignment *assignment, const Entry *entry) {
  Account *account = account_of(schedule, assignment->target);
  const uint64_t *numbers = entry->numbers;
  for (unsigned i = 0; i < MIN(numbers[TARGET_REPLAYED], assignment->inputs->len); i++)
    store_remove(schedule->store, entry->key, g_ptr_array_index(assignment->inputs, i));
  return_seeds(account, assignment->inputs, numbers[TARGET_REPLAYED]);
  double cases = (double)numbers[TARGET_CASES] + 1;
  account->yield = (account->yield + (double)numbers[TARGET_NOVEL] / cases) / 2;
  account->hit_rate = (account->hit_rate + (double)numbers[TARGET_HITS] / cases) / 2;
  account->fired += numbers[TARGET_FIRED];
  account->time += (int64_t)numbers[TARGET_TIME];
  account->charged += (double)numbers[TARGET_TIME] / weigh(account);
  schedule->time += (int64_t)numbers[TARGET_TIME];
  if (!account->home && !account->has_had_turn)
    start_hunts(schedule, account->target);
  account->has_had_turn = true;
}

void schedule_settle(Schedule *schedule, Shift *shift, const Board *board,
                     int64_t lost_microseconds) {
  // A worker's first entries are those of its assignments, in order.
  unsigned settled = 0;
  BOARD_FOR_EACH(entry, board) {
    if (entry->kind == ENTRY_TARGET && settled < shift->assignments->len)
      settle_target(schedule, &g_array_index(shift->assignments, Assignment, settled++), entry);
    else if (entry->kind == ENTRY_INPUT)
      store_add(schedule->store, entry->key, entry_payload(entry), entry->payload_size);
  }
  for (unsigned i = 0; i < shift->assignments->len; i++) {
    Assignment *assignment = &g_array_index(shift->assignments, Assignment, i);
    Account *account = account_of(schedule, assignment->target);
    account->workers--;
    if (i >= settled)
      return_seeds(account, assignment->inputs, 0);
    if (board->target == assignment->target->index)
      account->charged += (double)lost_microseconds / assignment->weight;
    g_ptr_array_unref(assignment->inputs);
  }
  g_array_unref(g_steal_pointer(&shift->assignments));
}

int64_t schedule_microseconds(const Schedule *schedule) { return schedule->time; }

json_t *schedule_idle_targets(const Schedule *schedule) {
  json_t *names = json_array();
  for (unsigned i = 0; i < schedule->plan->targets->len; i++) {
    const Target *target = plan_target(schedule->plan, i);
    if (!account_of(schedule, target)->fired && !target->patterns->len && !target->root)
      json_array_append_new(names, text_to_json(strchr(target->name, ' ') + 1));
  }
  return names;
}
