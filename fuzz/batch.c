// A tool built on another version of MLIR refuses some ops, types and keywords, and each refusal
// costs another start. So programs are sent about as often as the tool has got through their least
// welcome word.
#include "fuzz/batch.h"

#include "core/ir.h"
#include "fuzz/input.h"

enum { BATCH_SIZE = 128, TOOL_MILLISECONDS_PER_CASE = 20, DRAWS_PER_CASE = 8 };

typedef struct {
  Case job;
  Program program; // it owns the text
  GPtrArray *words;
  unsigned functions;
} Member;

typedef struct {
  const WorkerOptions *options;
  const Target *target;
  Examiner examiner;
  GRand *random;
  MlirModule module;
  Member members[BATCH_SIZE];
  unsigned count;
} Batch;

// The distinct names in a program, besides those of values, blocks and symbols. They are interned.
static GPtrArray *list_words(const char *text) {
  static const char letters[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.";
  GPtrArray *words = g_ptr_array_new();
  for (const char *next = text; *next;) {
    const char *start = next, *end = next + strspn(next, letters);
    bool is_local = next > text && strchr("%^@", next[-1]);
    next = end > start ? end : start + 1;
    start += strspn(start, G_CSET_DIGITS "x"); // the sizes before an element type
    if (is_local || end - start < 3 || !g_ascii_islower(*start))
      continue;
    g_autofree char *word = g_strndup(start, end - start);
    if (!g_ptr_array_find(words, g_intern_string(word), NULL))
      g_ptr_array_add(words, (void *)g_intern_string(word));
  }
  return words;
}

static double count_word(Batch *batch, EntryKind kind, const char *word) {
  return (double)(census_count(batch->options->census, kind, word) +
                  tally_entry(batch->examiner.tally, kind, word, NULL)->numbers[0]);
}

static double odds_of_refusal(Batch *batch, const char *word) {
  return count_word(batch, ENTRY_WORD_REFUSED, word) /
         (count_word(batch, ENTRY_WORD_TAKEN, word) + 1);
}

static const char *least_welcome(Batch *batch, const GPtrArray *words) {
  const char *worst = "";
  for (unsigned i = 0; i < words->len; i++)
    if (odds_of_refusal(batch, g_ptr_array_index(words, i)) > odds_of_refusal(batch, worst))
      worst = g_ptr_array_index(words, i);
  return worst;
}

static bool is_welcome(Batch *batch, const GPtrArray *words) {
  double odds = odds_of_refusal(batch, least_welcome(batch, words));
  return g_rand_double(batch->random) * (1 + 200 * odds * odds) < 1;
}

// Each program's symbols get a prefix of their own.
static char *rename_symbols(const char *text, unsigned number) {
  GString *renamed = g_string_new(NULL);
  for (const char *at; (at = strchr(text, '@'));) {
    const char *name = at + 1 + (at[1] == '"');
    g_string_append_len(renamed, text, name - text);
    g_string_append_printf(renamed, "p%u_", number);
    text = name;
  }
  return g_string_free(g_string_append(renamed, text), false);
}

static void take_ops(Batch *batch, Member *member, MlirOperation module) {
  for (MlirOperation op; (op = mlirBlockGetFirstOperation(ir_block(module, 0))).ptr;) {
    member->functions += ir_is(op, "func.func") && ir_block(op, 0).ptr;
    mlirOperationRemoveFromParent(op);
    mlirBlockAppendOwnedOperation(mlirModuleGetBody(batch->module), op);
  }
}

static void draw_member(Batch *batch) {
  const Plan *plan = batch->options->plan;
  Input input = {0};
  size_t size;
  examiner_prepare(&batch->examiner, batch->target);
  input_draw(&input, plan, batch->target, batch->random);
  Member *member = &batch->members[batch->count];
  *member = (Member){.program = *input_program(&input, plan, &size)};
  member->job =
      (Case){batch->target, &member->program, !input.seed, input_focus(&input, plan).root};
  g_autoptr(GPtrArray) words = list_words(member->program.text);
  if (!is_welcome(batch, words))
    return;
  g_autofree char *text = rename_symbols(member->program.text, batch->count);
  MlirOperation module = examiner_admit(&batch->examiner, &member->job, text);
  if (!module.ptr)
    return;
  member->program.text = g_strdup(member->program.text);
  member->words = g_steal_pointer(&words);
  take_ops(batch, member, module);
  batch->count++;
  mlirOperationDestroy(module);
}

static GPtrArray *send(Batch *batch, uint64_t seed, GError **error) {
  g_autoptr(GPtrArray) hints = g_ptr_array_new();
  for (unsigned i = 0; i < batch->count; i++)
    for (unsigned j = 0; j < batch->members[i].functions; j++)
      g_ptr_array_add(hints, &batch->members[i].program.hints);
  RewriteOptions options = {.checker = batch->examiner.checker,
                            .seed = seed,
                            .function_hints = (const InputHints *const *)hints->pdata,
                            .tool_milliseconds = batch->options->examiner.hang_milliseconds +
                                                 TOOL_MILLISECONDS_PER_CASE * batch->count};
  examiner_allow(&batch->examiner, batch->options->examiner.hang_milliseconds * BATCH_SIZE);
  batch->examiner.board->activity = ACTIVITY_CHECKING;
  batch->examiner.board->program[0] = '\0';
  return rewriter_run(batch->target->rewriter, mlirModuleGetOperation(batch->module), &options,
                      error);
}

// A word that is known to be unwelcome takes all the blame, so that those beside it stay in favour.
static void learn(Batch *batch, const GPtrArray *words, bool failed) {
  const char *worst = least_welcome(batch, words);
  bool is_explained = failed && count_word(batch, ENTRY_WORD_REFUSED, worst) > 1 &&
                      odds_of_refusal(batch, worst) > 1;
  for (unsigned i = 0; i < words->len; i++)
    if (!is_explained || g_ptr_array_index(words, i) == worst)
      tally_entry(batch->examiner.tally, failed ? ENTRY_WORD_REFUSED : ENTRY_WORD_TAKEN,
                  g_ptr_array_index(words, i), NULL)
          ->numbers[0]++;
}

static void settle(Batch *batch, Member *member, RewriteResult *const *results, Entry *account) {
  bool failed = false;
  for (unsigned i = 0; i < member->functions && !failed; i++) {
    FaultKind kind = results[i]->outcome.kind;
    failed = results[i]->rejected || kind == FAULT_CRASH || kind == FAULT_HANG;
    account->numbers[TARGET_FIRED] += results[i]->fired;
    examiner_count_result(&batch->examiner, &member->job, results[i]);
  }
  learn(batch, member->words, failed);
}

static void run_batch(Batch *batch, unsigned size, Entry *account) {
  batch->module =
      mlirModuleCreateEmpty(mlirLocationUnknownGet(session_context(batch->options->plan->session)));
  batch->count = 0;
  for (unsigned draws = 0; batch->count < size && (draws < size * DRAWS_PER_CASE); draws++)
    draw_member(batch);
  uint64_t seed = g_rand_int(batch->random);
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) results = send(batch, seed, &error);
  for (unsigned i = 0, next = 0; i < batch->count; next += batch->members[i++].functions) {
    Member *member = &batch->members[i];
    member->job.seed = seed;
    if (results)
      settle(batch, member, (RewriteResult *const *)results->pdata + next, account);
    else
      examiner_count_rejection(&batch->examiner, &member->job, error->message);
    g_free((char *)member->program.text);
    g_ptr_array_unref(member->words);
  }
  mlirModuleDestroy(batch->module);
}

void batch_run_shift(const WorkerOptions *options, const Shift *shift, Board *board,
                     Channel *channel) {
  g_autofree Batch *batch = g_new0(Batch, 1);
  batch->options = options;
  batch->target = plan_target(options->plan, 0);
  examiner_start(&batch->examiner, &options->examiner, board, channel);
  g_autoptr(GRand) random = batch->random = g_rand_new_with_seed(shift->seed);
  Entry *account = board_add(board, ENTRY_TARGET, batch->target->name, NULL, 0);
  uint64_t *cases = &board->counts[COUNT_CASES], *time = &account->numbers[TARGET_TIME];
  bool is_proven = census_commonest(options->census, ENTRY_WORD_TAKEN);
  for (int64_t start = g_get_monotonic_time();
       !board->stop && *cases < shift->cases && (int64_t)*time < shift->microseconds;) {
    run_batch(batch, MIN(is_proven ? BATCH_SIZE : BATCH_FIRST_SIZE, shift->cases - *cases),
              account);
    *time = options->is_repeatable ? *cases * NOMINAL_CASE_MICROSECONDS
                                   : (uint64_t)(g_get_monotonic_time() - start);
    if (!is_proven)
      break;
  }
  examiner_end(&batch->examiner);
}
