// The one thing that a tool shows is whether it rewrote a program. Most fresh programs it leaves
// alone, so those that it rewrote become parents, and most cases are a parent with a choice
// changed.
//
// A child that is rewritten too takes its parent's place. The parents are the tool's corpus.
#include "fuzz/tool_shift.h"

#include <math.h>

#include "fuzz/batch.h"
#include "fuzz/visit.h"
#include "fuzz/welcome.h"

enum {
  FRESH_PERCENT = 25,
  ANOTHER_NUDGE_PERCENT = 50,
  MOST_PARENTS = 1024,
  DRAWS_PER_CASE = 32,
  USUAL_LENGTH = 600,
};

// A case in the batch.
typedef struct {
  Input input;
  size_t size;     // of the part that matters
  unsigned parent; // whose place it takes if it is rewritten too
  size_t parent_length;
  uint8_t *nudge; // as in Visit
} Child;

typedef struct {
  const Plan *plan;
  const Target *target;
  Examiner examiner;
  Welcome welcome;
  GRand *random;
  Entry *account;
  Repeats *repeats;
  GPtrArray *parents;   // of GBytes
  size_t anchor_length; // of the shortest program so far
  Visit visit;
  Draft draft;
  Child children[BATCH_SIZE];
} Breeder;

static bool chance(Breeder *breeder, int percent) {
  return g_rand_int_range(breeder->random, 0, 100) < percent;
}

static void write_draft(Breeder *breeder) {
  examiner_prepare(&breeder->examiner, breeder->target);
  draft_write(&breeder->draft, breeder->plan, breeder->target);
}

static void visit_parent(Breeder *breeder, unsigned parent) {
  size_t size = 0;
  const void *bytes = g_bytes_get_data(g_ptr_array_index(breeder->parents, parent), &size);
  input_read(&breeder->draft.input, bytes, size);
  write_draft(breeder);
  Firing firing = {input_focus(&breeder->draft.input, breeder->plan).root};
  visit_begin(&breeder->visit, &breeder->draft, firing, breeder->random);
}

// Leaves the child's program in the breeder's draft.
static void draw(Breeder *breeder, Child *child, bool is_fresh) {
  Input *input = &breeder->draft.input;
  if (is_fresh || !breeder->parents->len) {
    child->parent = UINT_MAX;
    child->nudge = NULL;
    input_draw(input, breeder->plan, breeder->target, breeder->random);
  } else {
    child->parent = g_rand_int(breeder->random) % breeder->parents->len;
    visit_parent(breeder, child->parent);
    child->parent_length = breeder->visit.length;
    *input = breeder->visit.here.input;
    unsigned nudges = 0;
    do
      nudges += visit_nudge(&breeder->visit, input, breeder->random);
    while (chance(breeder, ANOTHER_NUDGE_PERCENT));
    child->nudge = nudges == 1 ? breeder->visit.last_nudge : NULL;
  }
  input->order = input->veto = 0; // they mean nothing to a tool, and would hide repeats
  write_draft(breeder);
}

static bool is_repeat(const Breeder *breeder) {
  return repeats_find(breeder->repeats, breeder->draft.hash) != SEEN_NEVER;
}

static bool is_worth_sending(Breeder *breeder) {
  return !is_repeat(breeder) && g_rand_double(breeder->random) <
                                    welcome_chance(&breeder->welcome, breeder->draft.program->text);
}

// The last draw is sent whatever it is, so that a tool that welcomes nothing still gets cases.
static void add_case(Breeder *breeder, Batch *batch) {
  const Draft *draft = &breeder->draft;
  Child *child = &breeder->children[batch_count(batch)];
  bool is_fresh = chance(breeder, FRESH_PERCENT);
  draw(breeder, child, is_fresh);
  for (unsigned draws = 1; draws < DRAWS_PER_CASE && !is_worth_sending(breeder); draws++)
    draw(breeder, child, is_fresh || draws > DRAWS_PER_CASE / 2);
  child->input = draft->input;
  child->size = draft->size;
  batch_add(batch, &(Case){breeder->target, draft->program, !draft->input.seed,
                           input_focus(&draft->input, breeder->plan).root,
                           .is_repeat = is_repeat(breeder)});
  repeats_note(breeder->repeats, draft->hash, SEEN_IDLE);
}

// Long programs cost more to check, and far more to reduce, so they seldom take a parent's place.
static void adopt(Breeder *breeder, const Child *child, const Program *program) {
  GPtrArray *parents = breeder->parents;
  double rival = child->parent < parents->len ? (double)child->parent_length : USUAL_LENGTH;
  if (g_rand_double(breeder->random) > pow(rival / (double)program->length, 4))
    return;
  unsigned place = child->parent < parents->len  ? child->parent
                   : parents->len < MOST_PARENTS ? parents->len
                                                 : g_rand_int(breeder->random) % MOST_PARENTS;
  g_ptr_array_add(parents, g_bytes_new(&child->input, child->size));
  if (place < parents->len - 1)
    g_ptr_array_remove_index_fast(parents, place);
  if (program->length < breeder->anchor_length) {
    breeder->anchor_length = program->length;
    board_add(breeder->examiner.board, ENTRY_ANCHOR, program->text, &child->input,
              sizeof child->input);
  }
}

static void settle(unsigned place, const Case *job, GPtrArray *results, void *data) {
  Breeder *breeder = data;
  const char *trouble = NULL;
  bool is_checked = false;
  if (!results)
    return;
  for (unsigned i = 0; i < results->len; i++) {
    const RewriteResult *result = g_ptr_array_index(results, i);
    if (result->rejected || result->outcome.verdict == VERDICT_REFUTED)
      trouble = result->outcome.message ? result->outcome.message : "";
    is_checked |= result->fired && result->compared;
    breeder->account->numbers[TARGET_FIRED] += result->fired;
  }
  welcome_learn(&breeder->welcome, job->program->text, trouble);
  visit_rate_nudge(breeder->children[place].nudge, is_checked && !trouble);
  if (is_checked && !trouble)
    adopt(breeder, &breeder->children[place], job->program);
}

// Batches start small, while the tool still refuses many programs.
static unsigned size_batch(const Breeder *breeder) {
  const char *word = census_commonest(breeder->welcome.census, ENTRY_WORD_TAKEN);
  uint64_t taken = word ? census_count(breeder->welcome.census, ENTRY_WORD_TAKEN, word) : 0;
  return CLAMP(taken / 3, TOOL_FIRST_CASES, BATCH_SIZE);
}

static void run_batches(Breeder *breeder, const Shift *shift, bool is_repeatable) {
  Board *board = breeder->examiner.board;
  g_autoptr(Batch) batch = batch_new(&breeder->examiner, breeder->target);
  uint64_t *cases = &board->counts[COUNT_CASES], *time = &breeder->account->numbers[TARGET_TIME];
  unsigned size = size_batch(breeder);
  int64_t start = g_get_monotonic_time();
  do {
    for (unsigned i = 0; i < size && *cases < shift->cases; i++)
      add_case(breeder, batch);
    batch_run(batch, g_rand_int(breeder->random), settle, breeder);
    *time = is_repeatable ? *cases * NOMINAL_CASE_MICROSECONDS
                          : (uint64_t)(g_get_monotonic_time() - start);
  } while (size > TOOL_FIRST_CASES && !board->stop && *cases < shift->cases &&
           (int64_t)*time < shift->microseconds);
}

// Other workers add theirs to the corpus too, so it may hold more than one shift takes.
static void inherit(Breeder *breeder, const GPtrArray *inputs) {
  for (unsigned i = 0; i < inputs->len; i++)
    if (g_rand_int(breeder->random) % inputs->len < MOST_PARENTS)
      g_ptr_array_add(breeder->parents, g_bytes_ref(g_ptr_array_index(inputs, i)));
}

static void bequeath(Breeder *breeder, const GPtrArray *inherited) {
  breeder->account->numbers[TARGET_REPLAYED] = inherited->len;
  for (unsigned i = 0; i < breeder->parents->len; i++) {
    size_t size = 0;
    const void *bytes = g_bytes_get_data(g_ptr_array_index(breeder->parents, i), &size);
    board_add(breeder->examiner.board, ENTRY_INPUT, breeder->target->name, bytes, size);
  }
}

void tool_run_shift(const WorkerOptions *options, const Shift *shift, Board *board,
                    Channel *channel) {
  g_autofree Breeder *breeder = g_new0(Breeder, 1);
  g_autoptr(GRand) random = breeder->random = g_rand_new_with_seed(shift->seed);
  breeder->repeats = options->repeats ? options->repeats : repeats_new();
  g_autoptr(GPtrArray) parents = breeder->parents =
      g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  breeder->plan = options->plan;
  const Assignment *assignment = &g_array_index(shift->assignments, Assignment, 0);
  breeder->target = assignment->target;
  breeder->anchor_length = SIZE_MAX;
  examiner_start(&breeder->examiner, &options->examiner, board, channel);
  breeder->welcome = (Welcome){options->census, breeder->examiner.tally};
  breeder->account = board_add(board, ENTRY_TARGET, breeder->target->name, NULL, 0);
  inherit(breeder, assignment->inputs);
  run_batches(breeder, shift, options->is_repeatable);
  bequeath(breeder, assignment->inputs);
  examiner_end(&breeder->examiner);
  if (!options->repeats)
    repeats_free(breeder->repeats);
}
