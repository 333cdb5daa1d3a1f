#include "patterns/group.h"

#include "core/error.h"
#include "core/ir.h"
#include "patterns/naming.h"
#include "patterns/pdl.h"

bool load_dialect(Session *session, const char *name, GError **error) {
  if (mlirContextGetOrLoadDialect(session_context(session), ir_string(name)).ptr)
    return true;
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "there is no dialect '%s'", name);
  return false;
}

// Patterns create ops of other dialects, and rely on their pass to have loaded those.
void load_supported_dialects(Session *session) {
  for (const char *const *dialect = supported_dialects; *dialect; dialect++)
    load_dialect(session, *dialect, NULL);
}

static void add_name(const char *name, void *names) { g_ptr_array_add(names, (char *)name); }

static int compare_names(const void *left, const void *right) {
  return strcmp(*(const char *const *)left, *(const char *const *)right);
}

GPtrArray *context_names(Session *session, void (*each)(MlirContext, NameCallback, void *)) {
  GPtrArray *names = g_ptr_array_new();
  each(session_context(session), add_name, names);
  g_ptr_array_sort(names, compare_names);
  return names;
}

typedef struct {
  const AssayPattern *pattern;
  Control *control;
} Binding;

static bool run_binding(void *data, MlirOperation op, MlirRewriterBase rewriter) {
  const Binding *binding = data;
  return control_run(binding->control, binding->pattern->rewrite, op, rewriter);
}

static bool add_c_pattern(Group *group, Session *session, const AssayPattern *pattern,
                          Control *control, GError **error) {
  if (pattern->root) {
    g_autofree char *dialect = g_strndup(pattern->root, strcspn(pattern->root, "."));
    load_dialect(session, dialect, NULL);
    MlirContext context = session_context(session);
    if (!mlirContextIsRegisteredOperation(context, ir_string(pattern->root)) &&
        !mlirContextGetAllowUnregisteredDialects(context)) {
      g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                  "pattern '%s' is rooted at '%s', and there is no such op", pattern->name,
                  pattern->root);
      return false;
    }
  }
  Binding *binding = g_memdup2(&(Binding){pattern, control}, sizeof(Binding));
  g_ptr_array_add(group->kept, binding);
  pattern_list_add_callback(group->list, pattern->name, pattern->root, MAX(pattern->benefit, 1),
                            run_binding, binding);
  return true;
}

static bool add_parts(Group *group, Session *session, const Set *set, Control *control,
                      GError **error) {
  const Blueprint *blueprint = set->blueprint;
  PopulateRequest request = {.control = control_allows,
                             .control_data = control,
                             .shape = blueprint->shape,
                             .order = blueprint->order};
  for (size_t i = 0; i < POPULATE_OPTION_COUNT; i++)
    request.options[i] = set_option_number(set, i);
  g_auto(GStrv) parts = g_strsplit(blueprint->parts ? blueprint->parts : "", " ", -1);
  for (char **part = parts; *part; part++)
    if (populate_exists(g_strdelimit(*part, "?", '\0')))
      populate(*part, group->list, &request);
  if (blueprint->populate)
    blueprint->populate(group->list);
  for (const AssayPattern *pattern = blueprint->patterns; pattern && pattern->name; pattern++)
    if (!add_c_pattern(group, session, pattern, control, error))
      return false;
  return true;
}

static bool add_described(Group *group, Session *session, const Set *set, GError **error) {
  const char *text = set->info.descriptor;
  MlirOperation module = session_parse(session, text, strlen(text), set->info.name, error);
  if (!module.ptr)
    return false;
  pattern_list_add_described(group->list, mlirBlockGetFirstOperation(ir_block(module, 0)));
  mlirOperationDestroy(module);
  return true;
}

static bool add_patterns(Group *group, Session *session, const Set *set, Control *control,
                         GError **error) {
  if (set->blueprint->source == SOURCE_DIALECT) {
    pattern_list_add_dialect_ops(group->list, set->info.dialect);
    return true;
  }
  load_supported_dialects(session);
  const char *needed = set->blueprint->dialects;
  g_auto(GStrv) dialects = g_strsplit(needed ? needed : "", " ", -1);
  for (char **dialect = dialects; *dialect; dialect++)
    if (**dialect && !load_dialect(session, *dialect, error))
      return false;
  if (set->blueprint->source == SOURCE_DESCRIPTOR)
    return add_described(group, session, set, error);
  if (set->blueprint->source == SOURCE_PDL_FILE) {
    group->pdl = pdl_add_file(group->list, group->rules, session, set->blueprint->name, error);
    return group->pdl.ptr;
  }
  return add_parts(group, session, set, control, error);
}

static const char *const *root_ops(Group *group, const void *pattern) {
  GPtrArray *names = g_ptr_array_new();
  pattern_each_root(pattern, add_name, names);
  g_ptr_array_add(names, NULL);
  void *array = g_ptr_array_free(names, false);
  g_ptr_array_add(group->kept, array);
  return array;
}

static void enrol_members(Group *group, const Set *set, size_t dialect_wide_count) {
  group->count = pattern_list_length(group->list);
  group->members = g_new(Member, group->count);
  g_autofree PatternFacts *facts = g_new(PatternFacts, group->count);
  for (size_t i = 0; i < group->count; i++)
    facts[i] = pattern_list_at(group->list, i);
  g_auto(GStrv) names = name_patterns(facts, group->count);
  for (size_t i = 0; i < group->count; i++) {
    char *name = g_strconcat(names[i], set->blueprint->suffix, NULL);
    g_ptr_array_add(group->kept, name);
    PatternInfo info = {name, facts[i].root, root_ops(group, facts[i].pattern), &set->info,
                        facts[i].benefit};
    if (group->pdl.ptr)
      info.rule = g_array_index(group->rules, MlirOperation, i);
    group->members[i] = (Member){info, facts[i].pattern, i < dialect_wide_count};
  }
}

Group *group_new(Session *session, const Set *set, Control *control, GError **error) {
  Group *group = g_new0(Group, 1);
  group->list = pattern_list_new(session_context(session));
  group->rules = g_array_new(false, false, sizeof(MlirOperation));
  group->kept = g_ptr_array_new_with_free_func(g_free);
  if (set->info.dialect)
    pattern_list_add_dialect(group->list, set->info.dialect);
  size_t dialect_wide_count = pattern_list_length(group->list);
  if (!add_patterns(group, session, set, control, error)) {
    group_free(group);
    return NULL;
  }
  enrol_members(group, set, dialect_wide_count);
  return group;
}

void group_free(Group *group) {
  pattern_list_free(group->list);
  if (group->pdl.ptr)
    mlirOperationDestroy(group->pdl);
  g_array_unref(group->rules);
  g_ptr_array_unref(group->kept);
  g_free(group->members);
  g_free(group);
}
