#include "fuzz/census.h"

#include "results/json.h"

// Messages may quote the program, so their number has no bound of its own.
enum { MOST_REMARKS = 4000, MOST_REMARKS_SHOWN = 100 };

typedef struct {
  PatternCounts counts; // its name is interned
  bool is_planned, changed;
} PatternRow;

typedef struct {
  char *text, *program;
  uint64_t count;
} Remark;

struct Census {
  const Plan *plan;
  GHashTable *patterns;
  GHashTable *remarks[ENTRY_KINDS];
  unsigned fired;
};

static void remark_free(void *data) {
  Remark *remark = data;
  g_free(remark->text);
  g_free(remark->program);
  g_free(remark);
}

static PatternRow *find_row(Census *census, const char *name) {
  PatternRow *row = g_hash_table_lookup(census->patterns, name);
  if (!row) {
    row = g_new0(PatternRow, 1);
    row->counts.pattern = g_intern_string(name);
    g_hash_table_insert(census->patterns, (void *)row->counts.pattern, row);
  }
  row->changed = true;
  return row;
}

Census *census_new(const Plan *plan) {
  Census *census = g_new0(Census, 1);
  census->plan = plan;
  census->patterns = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  for (EntryKind kind = 0; kind < ENTRY_KINDS; kind++)
    census->remarks[kind] = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, remark_free);
  const GPtrArray *lists[] = {plan->patterns, plan->unreachable};
  for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
    for (unsigned j = 0; j < lists[i]->len; j++)
      find_row(census, g_ptr_array_index(lists[i], j))->is_planned = true;
  return census;
}

void census_free(Census *census) {
  g_hash_table_unref(census->patterns);
  for (EntryKind kind = 0; kind < ENTRY_KINDS; kind++)
    g_hash_table_unref(census->remarks[kind]);
  g_free(census);
}

static void add_firings(Census *census, PatternRow *row, uint64_t firings) {
  census->fired += row->is_planned && firings && !row->counts.firings;
  row->counts.firings += firings;
}

static void add_pattern(Census *census, const Entry *entry) {
  PatternRow *row = find_row(census, entry->key);
  add_firings(census, row, entry->numbers[PATTERN_FIRINGS]);
  // A folder's attempts cannot be seen.
  row->counts.attempts += MAX(entry->numbers[PATTERN_ATTEMPTS], entry->numbers[PATTERN_FIRINGS]);
  row->counts.proved += entry->numbers[PATTERN_PROVED];
  row->counts.handles_lost += entry->numbers[PATTERN_LOSSES];
}

static void add_remark(GHashTable *remarks, const char *text, const char *program, uint64_t count) {
  if (g_hash_table_size(remarks) >= MOST_REMARKS && !g_hash_table_contains(remarks, text))
    text = "others";
  Remark *remark = g_hash_table_lookup(remarks, text);
  if (!remark) {
    remark = g_new0(Remark, 1);
    remark->text = g_strdup(text);
    g_hash_table_insert(remarks, remark->text, remark);
  }
  remark->count += count;
  if (program && *program && (!remark->program || strlen(program) < strlen(remark->program))) {
    g_free(remark->program);
    remark->program = g_strdup(program);
  }
}

void census_absorb(Census *census, const Board *board) {
  BOARD_FOR_EACH(entry, board) {
    if (entry->kind == ENTRY_PATTERN)
      add_pattern(census, entry);
    else if (entry->kind >= ENTRY_LOSS && entry->kind < ENTRY_KINDS)
      add_remark(census->remarks[entry->kind], entry->key, entry_payload(entry), entry->numbers[0]);
  }
}

void census_note_finding(Census *census, const char *pattern) {
  if (g_hash_table_contains(census->patterns, pattern) && !census_firings(census, pattern))
    add_firings(census, find_row(census, pattern), 1);
}

void census_note(Census *census, EntryKind kind, const char *message, const char *program) {
  add_remark(census->remarks[kind], message, program, 1);
}

uint64_t census_firings(const Census *census, const char *pattern) {
  const PatternRow *row = g_hash_table_lookup(census->patterns, pattern);
  return row ? row->counts.firings : 0;
}

unsigned census_patterns_fired(const Census *census) { return census->fired; }

unsigned census_patterns_total(const Census *census) {
  return census->plan->patterns->len + census->plan->unreachable->len;
}

bool census_record(Census *census, Database *database, const char *campaign, GError **error) {
  g_autoptr(GArray) changed = g_array_new(false, false, sizeof(PatternCounts));
  GHashTableIter rows;
  g_hash_table_iter_init(&rows, census->patterns);
  for (PatternRow *row; g_hash_table_iter_next(&rows, NULL, (void **)&row); row->changed = false)
    if (row->changed)
      g_array_append_val(changed, row->counts);
  return campaign_count_patterns(database, campaign, (PatternCounts *)changed->data, changed->len,
                                 error);
}

static json_t *silent_among(const Census *census, const GPtrArray *names) {
  json_t *silent = json_array();
  for (unsigned i = 0; i < names->len; i++)
    if (!census_firings(census, g_ptr_array_index(names, i)))
      json_array_append_new(silent, text_to_json(g_ptr_array_index(names, i)));
  return silent;
}

static int commonest_first(const void *left, const void *right) {
  const Remark *first = left, *second = right;
  return first->count != second->count ? (first->count < second->count ? 1 : -1)
                                       : strcmp(first->text, second->text);
}

uint64_t census_count(const Census *census, EntryKind kind, const char *key) {
  const Remark *remark = g_hash_table_lookup(census->remarks[kind], key);
  return remark ? remark->count : 0;
}

static GList *sorted_remarks(const Census *census, EntryKind kind) {
  return g_list_sort(g_hash_table_get_values(census->remarks[kind]), commonest_first);
}

const char *census_commonest(const Census *census, EntryKind kind) {
  g_autoptr(GList) remarks = sorted_remarks(census, kind);
  return remarks ? ((Remark *)remarks->data)->text : NULL;
}

static json_t *remark_to_json(const Remark *remark, EntryKind kind) {
  json_t *object = json_pack("{s:I}", "count", (json_int_t)remark->count);
  if (kind != ENTRY_LOSS) {
    json_object_set_new(object, "message", text_to_json(remark->text));
    json_object_set_new(object, "program", text_to_json(remark->program));
    return object;
  }
  static const char *const keys[] = {"pattern", "op", "reason"};
  g_auto(GStrv) lines = g_strsplit(remark->text, "\n", G_N_ELEMENTS(keys));
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    json_object_set_new(object, keys[i], text_to_json(i < g_strv_length(lines) ? lines[i] : ""));
  return object;
}

static json_t *remarks_to_json(const Census *census, EntryKind kind) {
  json_t *array = json_array();
  g_autoptr(GList) remarks = sorted_remarks(census, kind);
  for (GList *link = remarks; link && json_array_size(array) < MOST_REMARKS_SHOWN;
       link = link->next)
    json_array_append_new(array, remark_to_json(link->data, kind));
  return array;
}

void census_describe(const Census *census, json_t *summary) {
  json_object_set_new(summary, "never_fired", silent_among(census, census->plan->patterns));
  json_object_set_new(summary, "out_of_reach", silent_among(census, census->plan->unreachable));
  json_object_set_new(summary, "lost_handles", remarks_to_json(census, ENTRY_LOSS));
  json_object_set_new(summary, "other_faults", remarks_to_json(census, ENTRY_ASIDE));
  json_object_set_new(summary, "unsupported", remarks_to_json(census, ENTRY_UNSUPPORTED));
  json_object_set_new(summary, "rejected", remarks_to_json(census, ENTRY_REJECTED));
  json_object_set_new(summary, "invalid_programs", remarks_to_json(census, ENTRY_INVALID));
  json_object_set_new(summary, "own_faults", remarks_to_json(census, ENTRY_OWN_FAULT));
}
