// Turns a user's list of names into a selection.
#include "patterns/selection.h"

#include "core/error.h"
#include "core/ir.h"
#include "patterns/naming.h"
#include "patterns/pdl.h"

static const char folder_prefix[] = "fold:";

static bool take_set(Selection *selection, const Set *set, GError **error) {
  g_autoptr(GPtrArray) members = selection_members(selection, set, error);
  if (!members)
    return false;
  for (guint i = 0; i < members->len; i++)
    selection_take(selection, members->pdata[i], true);
  if (!g_ptr_array_find(selection->sets, set, NULL))
    g_ptr_array_add(selection->sets, (void *)set);
  selection->follows_dialects |= set->blueprint->source == SOURCE_EVERY_DIALECT;
  return true;
}

// The greedy driver folds every op in any case, so a folder adds only its name.
static bool take_folder(Selection *selection, const char *name, GError **error) {
  Session *session = selection->catalogue->session;
  const char *op = name + strlen(folder_prefix);
  g_autofree char *dialect = g_strndup(op, strcspn(op, "."));
  if (!load_dialect(session, dialect, NULL))
    load_supported_dialects(session);
  if (!mlirContextIsRegisteredOperation(session_context(session), ir_string(op))) {
    g_autoptr(GPtrArray) ops = context_names(session, context_each_op);
    set_unknown_name_error(error, "op", op, ops);
    return false;
  }
  struct {
    PatternInfo info;
    const char *root_ops[2];
  } *folder = g_malloc0(sizeof *folder);
  folder->root_ops[0] = g_intern_string(op);
  folder->info = (PatternInfo){g_intern_string(name), folder->root_ops[0], folder->root_ops,
                               .is_folder = true};
  g_ptr_array_add(selection->folders, folder);
  selection_list(selection, &folder->info);
  return true;
}

typedef struct {
  const char *wanted;
  GPtrArray *seen;   // every name met, for a suggestion
  GHashTable *found; // for each name that matched, the first set that has it
} Search;

static bool search_set(Selection *selection, Search *search, const Set *set, GError **error) {
  g_autoptr(GPtrArray) members = selection_members(selection, set, error);
  for (guint i = 0; members && i < members->len; i++) {
    const Member *member = members->pdata[i];
    char *name = (char *)member->info.name;
    g_ptr_array_add(search->seen, name);
    if (!name_matches(name, search->wanted) || (g_hash_table_contains(search->found, name) &&
                                                g_hash_table_lookup(search->found, name) != set))
      continue;
    g_hash_table_insert(search->found, name, (void *)set);
    selection_take(selection, member, true);
  }
  return members;
}

// A whole name ends the search. One that lacks its `@ROOT` or `#N` stands for all that have it.
static bool search_sets(Selection *selection, Search *search, const GPtrArray *sets) {
  for (guint i = 0; i < sets->len; i++) {
    const Set *set = sets->pdata[i];
    g_ptr_array_add(search->seen, (char *)set->info.name);
    search_set(selection, search, set, NULL);
    if (g_hash_table_contains(search->found, search->wanted))
      return true;
  }
  return false;
}

// `within` is null to look in every set.
static bool take_pattern(Selection *selection, const Set *within, const char *name,
                         GError **error) {
  g_autoptr(GPtrArray) seen = g_ptr_array_new();
  g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
  Search search = {name, seen, found};
  g_autoptr(GPtrArray) likely = catalogue_likely_sets(selection->catalogue);
  if (within && !search_set(selection, &search, within, error))
    return false;
  if (!within && !search_sets(selection, &search, likely))
    search_sets(selection, &search, catalogue_sets(selection->catalogue));
  if (g_hash_table_size(found) == 0)
    set_unknown_name_error(error, within ? "pattern" : "set or pattern", name, seen);
  return g_hash_table_size(found) > 0;
}

static bool take_name(Selection *selection, const char *name, GError **error) {
  if (g_str_has_prefix(name, folder_prefix))
    return take_folder(selection, name, error);
  const char *slash =
      pdl_is_file_name(name) || g_str_has_suffix(name, "}") ? NULL : strrchr(name, '/');
  g_autofree char *set_name = slash ? g_strndup(name, slash - name) : g_strdup(name);
  GError *problem = NULL;
  const Set *set = catalogue_find_set(selection->catalogue, set_name, &problem);
  if (problem) {
    g_propagate_error(error, problem);
    return false;
  }
  if (set)
    return slash ? take_pattern(selection, set, slash + 1, error) : take_set(selection, set, error);
  if (g_file_test(name, G_FILE_TEST_IS_REGULAR) && strpbrk(name, "./")) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "'%s' is a file, but one of patterns must end in .pdll, .pdl or .mlir; a plugin "
                "goes to --load",
                name);
    return false;
  }
  return take_pattern(selection, NULL, name, error);
}

// Splits at the commas outside braces. A list that is the path of a file is one name.
static GPtrArray *split_names(const char *list) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  if (pdl_is_file_name(list) && g_file_test(list, G_FILE_TEST_EXISTS)) {
    g_ptr_array_add(names, g_strdup(list));
    return names;
  }
  int depth = 0;
  for (const char *start = list, *end = list;; end++) {
    depth += (*end == '{') - (*end == '}');
    if (*end && (*end != ',' || depth > 0))
      continue;
    g_autofree char *name = g_strndup(start, end - start);
    if (*g_strstrip(name))
      g_ptr_array_add(names, g_steal_pointer(&name));
    if (!*end)
      return names;
    start = end + 1;
  }
}

Selection *catalogue_select(Catalogue *catalogue, const char *list, GError **error) {
  g_autoptr(GPtrArray) names = split_names(list);
  if (names->len == 0) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "no set or pattern is named; `mlir-assay list` shows them");
    return NULL;
  }
  g_autoptr(Selection) selection = selection_new(catalogue);
  for (guint i = 0; i < names->len; i++)
    if (!take_name(selection, names->pdata[i], error))
      return NULL;
  return g_steal_pointer(&selection);
}
