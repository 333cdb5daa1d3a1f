// Stride scheduling: each target is charged its time divided by its weight, and those that have
// been charged least go next. So every target gets its share, and one that is slow or crashes gets
// no more.
#include "fuzz/schedule.h"

#include <math.h>

#include "results/json.h"

enum {
  STARVING_FIRINGS = 4, // after which the corpus has a case to start from
  MOST_TARGETS = 12,
  MOST_INPUTS = 600, // libFuzzer walks its whole corpus for each new feature
  BRIEFEST_SHIFT = 100000,
  FIRST_SHIFT = 400000,
  LONGEST_SHIFT = 4000000,
  PATIENCE = 10000000, // after this long, a pattern that has not fired may be out of reach
};

typedef struct {
  const Target *target;
  double charged;
  double yield, hit_rate; // lately, per case
  int64_t time;
  uint64_t fired;
  unsigned workers;
} Account;

struct Schedule {
  const Plan *plan;
  const Census *census;
  Store *store;
  GRand *random;
  Account *accounts;
  int64_t time;
};

Schedule *schedule_new(const Plan *plan, const Census *census, Store *store, uint64_t seed) {
  Schedule *schedule = g_new0(Schedule, 1);
  *schedule =
      (Schedule){plan, census, store, g_rand_new_with_seed_array((guint32[]){seed, seed >> 32}, 2),
                 g_new0(Account, plan->targets->len)};
  for (unsigned i = 0; i < plan->targets->len; i++)
    schedule->accounts[i] = (Account){plan_target(plan, i), g_rand_double(schedule->random)};
  return schedule;
}

void schedule_free(Schedule *schedule) {
  g_rand_free(schedule->random);
  g_free(schedule->accounts);
  g_free(schedule);
}

static bool is_rarer_than(const Schedule *schedule, const Account *account, uint64_t firings) {
  const GPtrArray *patterns = account->target->patterns;
  for (unsigned i = 0; i < patterns->len; i++)
    if (census_firings(schedule->census, g_ptr_array_index(patterns, i)) < firings)
      return true;
  return account->fired < firings;
}

static double weigh(const Schedule *schedule, const Account *account) {
  const Target *target = account->target;
  double weight = sqrt(MAX(1, target->patterns->len)) * (target->root ? 1 : 2);
  if (is_rarer_than(schedule, account, RARE_FIRINGS))
    weight *= account->time < PATIENCE ? 3 : 1.5;
  return weight * (1 + MIN(2, 100 * account->yield)) / (1 + 20 * account->hit_rate);
}

// The search for a rare pattern checks few cases, so the longer it goes on, the fewer shifts it
// gets.
static bool wants_near_misses(const Schedule *schedule, const Account *account) {
  return is_rarer_than(schedule, account, STARVING_FIRINGS) &&
         (account->fired < STARVING_FIRINGS ||
          g_rand_double(schedule->random) <
              MAX(0.25, 0.03 * PATIENCE / (double)(account->time + 1)));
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

Shift schedule_next(Schedule *schedule, unsigned workers, int64_t horizon) {
  Shift shift = size_shift(schedule, workers, horizon);
  unsigned count = schedule->plan->targets->len, inputs = 0;
  g_autoptr(GPtrArray) queue = g_ptr_array_sized_new(count);
  for (unsigned i = 0; i < count; i++)
    g_ptr_array_add(queue, &schedule->accounts[i]);
  g_ptr_array_sort(queue, next_first);

  const Account *first = g_ptr_array_index(queue, 0);
  for (unsigned i = 0; i < CLAMP(count / workers, 1, MOST_TARGETS); i++) {
    Account *account = g_ptr_array_index(queue, i);
    inputs += store_count(schedule->store, account->target->name);
    if (i > 0 && (inputs > MOST_INPUTS || account->workers ||
                  account->charged > first->charged + (double)shift.microseconds / MOST_TARGETS))
      break;
    account->workers++;
    Assignment assignment = {account->target, store_inputs(schedule->store, account->target->name),
                             wants_near_misses(schedule, account), weigh(schedule, account)};
    g_array_append_val(shift.assignments, assignment);
  }
  return shift;
}

// The inputs that were replayed leave the corpus, and those that still earn a place come back.
static void settle_target(Schedule *schedule, const Assignment *assignment, const Entry *entry) {
  Account *account = &schedule->accounts[assignment->target->index];
  const uint64_t *numbers = entry->numbers;
  for (unsigned i = 0; i < MIN(numbers[TARGET_REPLAYED], assignment->inputs->len); i++)
    store_remove(schedule->store, entry->key, g_ptr_array_index(assignment->inputs, i));
  double cases = (double)numbers[TARGET_CASES] + 1;
  account->yield = (account->yield + (double)numbers[TARGET_NOVEL] / cases) / 2;
  account->hit_rate = (account->hit_rate + (double)numbers[TARGET_HITS] / cases) / 2;
  account->fired += numbers[TARGET_FIRED];
  account->time += (int64_t)numbers[TARGET_TIME];
  account->charged += (double)numbers[TARGET_TIME] / weigh(schedule, account);
  schedule->time += (int64_t)numbers[TARGET_TIME];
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
  if (board->target < schedule->plan->targets->len)
    schedule->accounts[board->target].charged += (double)lost_microseconds;
  for (unsigned i = 0; i < shift->assignments->len; i++) {
    Assignment *assignment = &g_array_index(shift->assignments, Assignment, i);
    schedule->accounts[assignment->target->index].workers--;
    g_ptr_array_unref(assignment->inputs);
  }
  g_array_unref(g_steal_pointer(&shift->assignments));
}

int64_t schedule_microseconds(const Schedule *schedule) { return schedule->time; }

json_t *schedule_idle_targets(const Schedule *schedule) {
  json_t *names = json_array();
  for (unsigned i = 0; i < schedule->plan->targets->len; i++) {
    const Target *target = schedule->accounts[i].target;
    if (!schedule->accounts[i].fired && !target->patterns->len && !target->root)
      json_array_append_new(names, text_to_json(strchr(target->name, ' ') + 1));
  }
  return names;
}
