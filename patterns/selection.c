#include "patterns/selection.h"

#include <string.h>

#include "core/bridge/ir.h"
#include "patterns/naming.h"

typedef struct {
  Selection *selection;
  const Member *member;
  uint64_t key; // patterns of equal benefit are tried in the order of their keys
} Entry;

Selection *selection_new(Catalogue *catalogue) {
  Selection *selection = g_new0(Selection, 1);
  selection->catalogue = catalogue;
  selection->groups = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)group_free);
  selection->entries = g_ptr_array_new_with_free_func(g_free);
  selection->taken = g_hash_table_new(NULL, NULL);
  selection->patterns = g_ptr_array_new();
  selection->folders = g_ptr_array_new_with_free_func(g_free);
  selection->sets = g_ptr_array_new();
  return selection;
}

void selection_free(Selection *selection) {
  frozen_proxies_free(selection->frozen);
  g_hash_table_unref(selection->groups);
  g_ptr_array_unref(selection->entries);
  g_hash_table_unref(selection->taken);
  g_ptr_array_unref(selection->patterns);
  g_ptr_array_unref(selection->folders);
  g_ptr_array_unref(selection->sets);
  g_free(selection);
}

const GPtrArray *selection_patterns(const Selection *selection) { return selection->patterns; }

const GPtrArray *selection_sets(const Selection *selection) { return selection->sets; }

static bool add_members(Selection *selection, const Set *set, GPtrArray *members, GError **error) {
  Group *group = g_hash_table_lookup(selection->groups, set);
  if (!group) {
    group = group_new(selection->catalogue->session, set, &selection->control, error);
    if (!group)
      return false;
    g_hash_table_insert(selection->groups, (void *)set, group);
  }
  for (size_t i = 0; i < group->count; i++)
    g_ptr_array_add(members, &group->members[i]);
  return true;
}

static int dialect_wide_first(const void *left, const void *right) {
  return (*(Member *const *)right)->is_dialect_wide - (*(Member *const *)left)->is_dialect_wide;
}

// A dialect that is not loaded has no ops to rewrite, so its patterns can wait until it is.
static GPtrArray *members_of_loaded_dialects(Selection *selection) {
  Session *session = selection->catalogue->session;
  load_supported_dialects(session);
  g_autoptr(GPtrArray) dialects = context_names(session, context_each_dialect);
  GPtrArray *members = g_ptr_array_new();
  for (guint i = 0; i < dialects->len; i++)
    add_members(selection, catalogue_dialect_set(selection->catalogue, dialects->pdata[i]), members,
                NULL);
  g_ptr_array_sort(members, dialect_wide_first);
  return members;
}

GPtrArray *selection_members(Selection *selection, const Set *set, GError **error) {
  if (set->blueprint->source == SOURCE_EVERY_DIALECT)
    return members_of_loaded_dialects(selection);
  g_autoptr(GPtrArray) members = g_ptr_array_new();
  bool is_fine = set->info.kind != SET_PATTERNS || add_members(selection, set, members, error);
  return is_fine ? g_steal_pointer(&members) : NULL;
}

void selection_list(Selection *selection, const PatternInfo *pattern) {
  for (guint i = 0; i < selection->patterns->len; i++)
    if (strcmp(((PatternInfo *)selection->patterns->pdata[i])->name, pattern->name) == 0)
      return;
  g_ptr_array_add(selection->patterns, (void *)pattern);
}

void selection_take(Selection *selection, const Member *member, bool is_listed) {
  if (!g_hash_table_add(selection->taken, (void *)member))
    return;
  g_ptr_array_add(selection->entries, g_memdup2(&(Entry){selection, member}, sizeof(Entry)));
  if (is_listed)
    selection_list(selection, &member->info);
}

static bool run_entry(void *data, MlirOperation op, MlirRewriterBase rewriter) {
  const Entry *entry = data;
  const PatternInfo *info = &entry->member->info;
  Control *control = &entry->selection->control;
  control->pattern = info->name;
  control->limit = ((const Set *)info->set)->blueprint->limit;
  control->allowed = control->vetoed = 0;
  entry->selection->last = (Application){info, false};
  bool rewrote = pattern_apply(entry->member->pattern, op, rewriter);
  entry->selection->last.ignored_veto = rewrote && control->vetoed > 0 && control->allowed == 0;
  return rewrote;
}

Application selection_last_application(const Selection *selection) { return selection->last; }

void selection_populate(Selection *selection, MlirRewritePatternSet patterns) {
  if (selection->follows_dialects) {
    g_autoptr(GPtrArray) members = members_of_loaded_dialects(selection);
    for (guint i = 0; i < members->len; i++)
      selection_take(selection, members->pdata[i], false);
  }
  for (guint i = 0; i < selection->entries->len; i++) {
    Entry *entry = selection->entries->pdata[i];
    pattern_list_add_proxy(patterns, entry->member->info.name, entry->member->pattern, run_entry,
                           entry);
  }
}

static uint64_t entry_key(const void *entry) { return ((const Entry *)entry)->key; }

// Keys come from names, so an order outlives a change in what else is selected. The low bits keep
// patterns of one name in MLIR's order.
static void reorder(Selection *selection) {
  uint64_t seed = selection->order_seed;
  for (guint i = 0; i < selection->entries->len; i++) {
    Entry *entry = selection->entries->pdata[i];
    entry->key = (seed ? seed_with(seed, entry->member->info.name) << 32 : 0) | i;
  }
  frozen_proxies_sort(selection->frozen, entry_key);
}

// Freezing binds a pattern on an interface to the ops that are loaded at that moment.
MlirFrozenRewritePatternSet selection_frozen(Selection *selection) {
  MlirContext context = session_context(selection->catalogue->session);
  if (selection->frozen_ops != bridge_loaded_op_count(context)) {
    MlirRewritePatternSet list = pattern_list_new(context);
    selection_populate(selection, list);
    frozen_proxies_free(selection->frozen);
    selection->frozen = pattern_list_freeze(list);
    selection->frozen_ops = bridge_loaded_op_count(context);
    reorder(selection);
  }
  return selection->frozen;
}

void selection_shuffle(Selection *selection, uint64_t seed) {
  bool changes = seed != selection->order_seed && selection->frozen.ptr;
  selection->order_seed = seed;
  if (changes)
    reorder(selection);
}

static ControlFunction find_control(const AssayControl *table, const char *name, GPtrArray *seen) {
  for (; table && table->name; table++) {
    if (strcmp(table->name, name) == 0)
      return table->allows;
    g_ptr_array_add(seen, (char *)table->name);
  }
  return NULL;
}

bool selection_set_control(Selection *selection, const char *name, GError **error) {
  selection->control.chosen = NULL;
  if (!name)
    return true;
  g_autoptr(GPtrArray) seen = g_ptr_array_new();
  const GPtrArray *plugins = selection->catalogue->plugins.loaded;
  ControlFunction found = NULL;
  for (guint i = 0; !found && i < plugins->len; i++)
    found = find_control(((const AssayPlugin *)plugins->pdata[i])->controls, name, seen);
  selection->control.chosen = found ? found : find_control(built_in_controls, name, seen);
  if (!selection->control.chosen)
    set_unknown_name_error(error, "control function", name, seen);
  return selection->control.chosen;
}

void selection_set_veto_seed(Selection *selection, uint64_t seed) {
  selection->control.veto_seed = seed;
}
