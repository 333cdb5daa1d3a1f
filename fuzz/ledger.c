// A worker names a fault in haste, and triage may blame another step, so the identifier under which
// hits arrive can be an alias of the one that is recorded.
#include "fuzz/ledger.h"

#include "fuzz/suspect.h"
#include "results/json.h"
#include "results/query.h"
#include "results/triage.h"

enum { MOST_CLAIMS = FINDING_MAXIMUM_VARIANTS, MOST_FAILURES = 4 };

typedef struct Known {
  FindingId id;
  json_t *key; // `kind`, `pattern` and `root_op`; null until it is recorded
  struct Known *alias;
  bool is_new, is_reduced;
  Readings depends_on; // the fewest so far
  uint32_t signatures[MOST_CLAIMS];
  unsigned claims, failures;
  uint64_t hits, unwritten_hits;
} Known;

typedef struct {
  Ledger *ledger;
  Known *known; // null for a crash outside any pattern, which only triage can name
  Counterexample example;
  TriageKind kind;
  int64_t started;
} Suspect;

struct Ledger {
  LedgerOptions options;
  GHashTable *known; // by identifier
  GPtrArray *all;    // the same, in order
  GQueue suspects[TRIAGE_KINDS];
  int64_t triage_time[TRIAGE_KINDS];
  unsigned triage_count[TRIAGE_KINDS];
  bool knows_hang;
  GError *failure;
};

static void known_free(void *data) {
  json_decref(((Known *)data)->key);
  g_free(data);
}

static void suspect_free(void *data) {
  counterexample_clear(&((Suspect *)data)->example);
  g_free(data);
}

static Known *find_known(Ledger *ledger, const char *id) {
  Known *known = g_hash_table_lookup(ledger->known, id);
  if (!known) {
    known = g_new0(Known, 1);
    g_strlcpy(known->id.text, id, sizeof known->id.text);
    known->depends_on = ~(Readings)0;
    g_hash_table_insert(ledger->known, known->id.text, known);
    g_ptr_array_add(ledger->all, known);
  }
  return known;
}

static json_t *key_of(const json_t *finding) {
  return json_pack("{s:O, s:O, s:O}", "kind", json_object_get(finding, "kind"), "pattern",
                   json_object_get(finding, "pattern"), "root_op",
                   json_object_get(finding, "root_op"));
}

// One that was marked fixed is left out, so that it is reopened with a case that shows it today.
static bool read_known(Ledger *ledger, GError **error) {
  json_auto_t *rows = query_findings(ledger->options.database, &(FindingFilter){0}, error);
  for (size_t i = 0; i < json_array_size(rows); i++) {
    const json_t *row = json_array_get(rows, i);
    if (g_strcmp0(field_text(row, "status"), "fixed") == 0)
      continue;
    g_auto(Counterexample) example = counterexample_from_json(row);
    Known *known = find_known(ledger, field_text(row, "id"));
    known->key = key_of(row);
    known->depends_on = example.depends_on;
    known->is_reduced = field_value(row, "op_count");
    ledger->knows_hang |= example.kind == FAULT_HANG;
  }
  return rows != NULL;
}

Ledger *ledger_new(const LedgerOptions *options, GError **error) {
  Ledger *ledger = g_new0(Ledger, 1);
  ledger->options = *options;
  ledger->known = g_hash_table_new(g_str_hash, g_str_equal);
  ledger->all = g_ptr_array_new_with_free_func(known_free);
  if (options->database && !read_known(ledger, error))
    g_clear_pointer(&ledger, ledger_free);
  return ledger;
}

void ledger_free(Ledger *ledger) {
  for (TriageKind kind = 0; kind < TRIAGE_KINDS; kind++)
    g_queue_clear_full(&ledger->suspects[kind], suspect_free);
  g_hash_table_unref(ledger->known);
  g_ptr_array_unref(ledger->all);
  g_clear_error(&ledger->failure);
  g_free(ledger);
}

static bool needs_fewer_readings(const Known *known, Readings depends_on) {
  return __builtin_popcount(depends_on) < __builtin_popcount(known->depends_on);
}

bool ledger_claim(Ledger *ledger, FindingId id, Readings depends_on, uint32_t signature) {
  Known *known = find_known(ledger, id.text);
  if (known->failures >= MOST_FAILURES)
    return false;
  bool is_another = known->claims < MOST_CLAIMS && !(depends_on && !known->depends_on);
  for (unsigned i = 0; i < known->claims; i++)
    is_another &= known->signatures[i] != signature;
  if (is_another)
    known->signatures[known->claims++] = signature;
  if (!needs_fewer_readings(known, depends_on))
    return is_another;
  known->depends_on = depends_on;
  return true;
}

unsigned ledger_patience(const Ledger *ledger) {
  unsigned limit = ledger->options.limits.milliseconds;
  return MAX(MIN(limit, 100), limit / (ledger->knows_hang ? 30 : 6));
}

// The root op of a step that cannot be seen into is a guess until the program has been reduced.
static bool is_opaque(const Counterexample *example) {
  return example->pattern && (g_str_has_prefix(example->pattern, "tool:") ||
                              g_str_has_prefix(example->pattern, "pass:"));
}

static bool is_slow(const Suspect *suspect) {
  return suspect->example.kind == FAULT_HANG || suspect->example.kind == FAULT_NO_CONVERGENCE;
}

// These two take the example. A hang costs as much as dozens of others, so it lets them pass.
static void enqueue(Ledger *ledger, TriageKind kind, Known *known, Counterexample example) {
  Suspect *suspect = g_new(Suspect, 1);
  *suspect = (Suspect){ledger, known, example, kind};
  GList *last = ledger->suspects[kind].tail;
  while (last && !is_slow(suspect) && is_slow(last->data))
    last = last->prev;
  g_queue_insert_after(&ledger->suspects[kind], last, suspect);
}

static void add_suspect(Ledger *ledger, const char *id, Counterexample example,
                        uint32_t signature) {
  Known *known = id ? find_known(ledger, id) : NULL;
  bool is_urgent = !known || needs_fewer_readings(known, example.depends_on);
  // An earlier campaign may have been stopped before it reduced the finding.
  bool is_owed = known && known->key && !known->is_reduced && !known->claims;
  // Each run of an endless rewrite is costly, and reducing it at once saves one.
  bool needs_reduction =
      is_opaque(&example) || suspect_may_be_echo(&example) || example.kind == FAULT_NO_CONVERGENCE;
  TriageKind kind = is_urgent ? (needs_reduction ? TRIAGE_NAME : TRIAGE_CONFIRM)
                    : is_owed ? TRIAGE_REDUCE
                              : TRIAGE_VARY;
  if (!known || ledger_claim(ledger, known->id, example.depends_on, signature))
    enqueue(ledger, kind, known, example);
  else
    counterexample_clear(&example);
}

static void add_hits(Known *known, uint64_t hits) {
  known = known->alias ? known->alias : known;
  known->hits += hits;
  known->unwritten_hits += hits;
}

static void suspect_death(Ledger *ledger, const Board *board, const Isolated *end) {
  Recipe recipe = *rewriter_recipe(plan_target(ledger->options.plan, board->target)->rewriter);
  recipe.order_seed = board->order_seed;
  recipe.veto_seed = board->veto_seed;
  Counterexample example = {
      .pattern = *board->pattern && !board->is_refuted ? g_strdup(board->pattern) : NULL,
      .kind = end->end == ISOLATE_TIMED_OUT ? FAULT_HANG : FAULT_CRASH,
      .root_op = g_strdup(board->root),
      .program = g_strdup(board->program),
      .recipe = recipe_to_json(&recipe)};
  FindingId id = finding_id(board->pattern, example.kind, board->root);
  if (example.pattern)
    add_hits(find_known(ledger, id.text), 1);
  add_suspect(ledger, example.pattern ? id.text : NULL, example, 0);
}

static void note_own_death(Ledger *ledger, const Board *board, const Isolated *end) {
  static const char *const places[] = {[ACTIVITY_IDLE] = "a worker, between cases",
                                       [ACTIVITY_GENERATING] = "the generator",
                                       [ACTIVITY_PARSING] = "MLIR's parser or verifier",
                                       [ACTIVITY_CHECKING] = "the checker"};
  g_autofree char *how = isolated_describe(end);
  g_autofree char *message = g_strdup_printf("%s: %s", places[board->activity], how);
  census_note(ledger->options.census, ENTRY_OWN_FAULT, message, board->program);
}

void ledger_absorb(Ledger *ledger, const Board *board, const Isolated *end) {
  BOARD_FOR_EACH(entry, board) {
    if (entry->kind == ENTRY_HITS)
      add_hits(find_known(ledger, entry->key), entry->numbers[0]);
    else if (entry->kind == ENTRY_SUSPECT)
      add_suspect(ledger, entry->key, suspect_read(entry), entry->numbers[0]);
  }
  if (end->end == ISOLATE_RETURNED || (board->stop && end->end == ISOLATE_TIMED_OUT))
    return;
  if (board->activity == ACTIVITY_REWRITING)
    suspect_death(ledger, board, end);
  else if (board->activity != ACTIVITY_VETTING)
    note_own_death(ledger, board, end);
}

static FindingId example_id(const Counterexample *example) {
  return finding_id(example->pattern, example->kind, example->root_op);
}

static bool confirm(const Suspect *suspect, Counterexample *example) {
  Ledger *ledger = suspect->ledger;
  const Plan *plan = ledger->options.plan;
  unsigned patience = ledger_patience(ledger), limit = ledger->options.limits.milliseconds;
  if (!suspect_confirm(plan->session, plan->catalogue, &suspect->example, patience, example))
    return false;
  if (example->kind != FAULT_HANG || patience == limit || !plan_is_about(plan, example->pattern) ||
      find_known(ledger, example_id(example).text)->key)
    return true;
  counterexample_clear(example);
  return suspect_confirm(plan->session, plan->catalogue, &suspect->example, limit, example);
}

static void refine(Counterexample *example, const Plan *plan) {
  g_autofree char *guess = is_opaque(example) ? g_steal_pointer(&example->root_op) : NULL;
  triage_refine(example, plan->session, plan->catalogue, NULL);
  if (!example->root_op)
    example->root_op = g_steal_pointer(&guess);
  if (suspect_blame_folder(plan->session, plan->catalogue, example) ||
      suspect_trace_back(plan->session, plan->catalogue, example))
    triage_refine(example, plan->session, plan->catalogue, NULL);
}

static void run_triage(Board *board, Channel *channel, void *data) {
  (void)channel;
  const Suspect *suspect = data;
  g_auto(Counterexample) example = {0};
  if (!confirm(suspect, &example))
    return;
  if (suspect->kind != TRIAGE_CONFIRM)
    refine(&example, suspect->ledger->options.plan);
  suspect_post(board, ENTRY_EXAMPLE, example_id(&example), &example);
}

static void record_example(Ledger *ledger, Known *known, const Counterexample *example) {
  const LedgerOptions *options = &ledger->options;
  Novelty novelty;
  if (ledger->failure || !finding_record(options->database, options->campaign, example,
                                         known->unwritten_hits, &novelty, &ledger->failure))
    return;
  known->unwritten_hits = 0;
  ledger->knows_hang |= example->kind == FAULT_HANG;
  known->is_new |= novelty != NOVELTY_KNOWN;
  known->is_reduced |= example->form != NULL;
  if (needs_fewer_readings(known, example->depends_on))
    known->depends_on = example->depends_on;
  if (known->key)
    return;
  json_auto_t *object = counterexample_to_json(example);
  known->key = key_of(object);
  census_note_finding(options->census, example->pattern);
  options->announce(example, novelty, options->data);
}

// The claim is given up, so that the next case to hit it gets its turn.
static void note_unconfirmed(const Suspect *suspect) {
  Known *known = suspect->known;
  g_autofree char *message =
      g_strdup_printf("a suspected %s in %s did not repeat", fault_name(suspect->example.kind),
                      suspect->example.pattern ? suspect->example.pattern : "MLIR");
  if (suspect->example.kind != FAULT_HANG) // which may just have been slow
    census_note(suspect->ledger->options.census, ENTRY_OWN_FAULT, message,
                suspect->example.program);
  if (known && !known->key) {
    known->failures++;
    known->claims = 0;
    known->depends_on = ~(Readings)0;
  }
}

// An echo that could not be traced back counts for the wrong value, if there is one on record. But
// new undefined behaviour or poison is more often a fault of its own, and an echo takes two ops.
static Known *find_finding(Ledger *ledger, const Counterexample *example) {
  Known *own = find_known(ledger, example_id(example).text);
  Known *value =
      find_known(ledger, finding_id(example->pattern, FAULT_WRONG_VALUE, example->root_op).text);
  bool is_echo = suspect_may_be_echo(example) && example->op_count != 1 &&
                 example->kind != FAULT_NEW_UB && example->kind != FAULT_NEW_POISON;
  return !own->key && value->key && is_echo ? value : own;
}

static void accept(const Suspect *suspect, const Entry *entry) {
  g_auto(Counterexample) example = suspect_read(entry);
  if (!example.pattern)
    return;
  if (!plan_is_about(suspect->ledger->options.plan, example.pattern)) {
    g_autofree char *title = suspect_title(example.kind, example.pattern);
    census_note(suspect->ledger->options.census, ENTRY_ASIDE, title, example.program);
    return;
  }
  Known *known = find_finding(suspect->ledger, &example), *suspected = suspect->known;
  known->alias = NULL;
  if (!suspected || (suspected != known && suspected->key)) {
    add_hits(known, 1);
  } else if (suspected != known) {
    add_hits(known, suspected->hits);
    suspected->hits = suspected->unwritten_hits = 0;
    suspected->alias = known;
  }
  if (known->key && known != suspected)
    return;
  record_example(suspect->ledger, known, &example);
  if (suspect->kind == TRIAGE_CONFIRM && !example.form)
    enqueue(suspect->ledger, TRIAGE_REDUCE, known, suspect_read(entry));
}

static void finish_triage(const Board *board, const Isolated *end, void *data) {
  Suspect *suspect = data;
  suspect->ledger->triage_time[suspect->kind] += g_get_monotonic_time() - suspect->started;
  suspect->ledger->triage_count[suspect->kind]++;
  const Entry *example = board_next(board, NULL);
  if (example)
    accept(suspect, example);
  else if (!board->stop)
    note_unconfirmed(suspect);
  if (!example && board->stop && end->end == ISOLATE_TIMED_OUT && suspect->kind <= TRIAGE_NAME)
    g_queue_push_tail(&suspect->ledger->suspects[suspect->kind], suspect); // it was cut short
  else
    suspect_free(suspect);
}

bool ledger_start_triage(Ledger *ledger, Pool *pool, TriageKind lowest) {
  Suspect *suspect = NULL;
  for (TriageKind kind = 0; kind <= lowest && !suspect; kind++)
    suspect = g_queue_pop_head(&ledger->suspects[kind]);
  if (!suspect)
    return false;
  suspect->started = g_get_monotonic_time();
  IsolateLimits limits = ledger->options.limits;
  limits.milliseconds = MAX(60000, 20 * limits.milliseconds);
  pool_start(pool, &(Task){run_triage, finish_triage, suspect, limits});
  return true;
}

void ledger_hurry(Ledger *ledger) {
  for (Suspect *suspect; (suspect = g_queue_pop_head(&ledger->suspects[TRIAGE_NAME]));) {
    suspect->kind = TRIAGE_CONFIRM;
    g_queue_push_tail(&ledger->suspects[TRIAGE_CONFIRM], suspect);
  }
}

double ledger_triage_seconds(const Ledger *ledger, TriageKind kind) {
  return (double)ledger->triage_time[kind] / G_USEC_PER_SEC;
}

double ledger_backlog_seconds(const Ledger *ledger) {
  double seconds = 0;
  for (TriageKind kind = TRIAGE_NAME; kind <= TRIAGE_REDUCE; kind++)
    seconds += ledger->suspects[kind].length * ledger_triage_seconds(ledger, kind) /
               MAX(1, ledger->triage_count[kind]);
  return seconds;
}

bool ledger_has_failed(const Ledger *ledger) { return ledger->failure; }

bool ledger_record(Ledger *ledger, GError **error) {
  for (unsigned i = 0; i < ledger->all->len && !ledger->failure; i++) {
    Known *known = g_ptr_array_index(ledger->all, i);
    if (known->key && known->unwritten_hits &&
        finding_add_hits(ledger->options.database, ledger->options.campaign, known->id,
                         known->unwritten_hits, &ledger->failure))
      known->unwritten_hits = 0;
  }
  if (ledger->failure)
    g_propagate_error(error, g_error_copy(ledger->failure));
  return !ledger->failure;
}

unsigned ledger_count(const Ledger *ledger, bool only_new) {
  unsigned count = 0;
  for (unsigned i = 0; i < ledger->all->len; i++) {
    const Known *known = g_ptr_array_index(ledger->all, i);
    count += known->key && known->hits && (known->is_new || !only_new);
  }
  return count;
}

const char *ledger_finding_against(const Ledger *ledger, const char *pattern, FaultKind *kind) {
  const char *gravest = NULL;
  for (unsigned i = 0; i < ledger->all->len; i++) {
    const Known *known = g_ptr_array_index(ledger->all, i);
    if (!known->hits || g_strcmp0(field_text(known->key, "pattern"), pattern) != 0)
      continue;
    FaultKind own = fault_from_name(field_text(known->key, "kind"));
    if (!gravest || own < *kind) {
      gravest = known->id.text;
      *kind = own;
    }
  }
  return gravest;
}

json_t *ledger_to_json(const Ledger *ledger) {
  json_t *findings = json_array();
  for (unsigned i = 0; i < ledger->all->len; i++) {
    const Known *known = g_ptr_array_index(ledger->all, i);
    if (!known->key || !known->hits)
      continue;
    json_t *finding = json_pack("{s:s, s:I, s:b}", "id", known->id.text, "hits",
                                (json_int_t)known->hits, "new", known->is_new);
    json_object_update(finding, known->key);
    json_array_append_new(findings, finding);
  }
  return findings;
}
