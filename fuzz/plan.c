// Sets that the user names add up, as they do for `check`. In the whole catalogue each set stands
// alone, since many undo each other.
#include "fuzz/plan.h"

#include "core/error.h"
#include "core/ir.h"
#include "core/tool.h"
#include "fuzz/mentions.h"

// Where any op could be the root, those that a name mentions get this many shares to the rest's
// one.
enum { MENTIONED_SHARES = 4 };

// One rewriter's part of the plan, while it is being cut into targets.
typedef struct {
  Plan *plan;
  GHashTable *op_numbers; // from an op's name to one more than its index in the generator
  GHashTable *targets;    // by name
  char *const *tool_roots;
  const char *label;
  Rewriter *rewriter;
} Planner;

static GArray *numbers_new(void) { return g_array_new(false, false, sizeof(unsigned)); }

static void target_free(void *data) {
  Target *target = data;
  g_free(target->name);
  g_ptr_array_unref(target->patterns);
  g_ptr_array_unref(target->sources);
  g_array_unref(target->roots);
  g_array_unref(target->partners);
  g_array_unref(target->seeds);
  g_free(target);
}

static Target *target_new(char *name, Rewriter *rewriter) {
  Target *target = g_new(Target, 1);
  *target = (Target){.name = name,
                     .rewriter = rewriter,
                     .patterns = g_ptr_array_new(),
                     .sources = g_ptr_array_new(),
                     .roots = numbers_new(),
                     .partners = numbers_new(),
                     .seeds = numbers_new()};
  return target;
}

static void add_pattern(const Plan *plan, Target *target, const PatternInfo *pattern) {
  target->has_folder |= pattern->is_folder;
  target->takes_control |= pattern->set && pattern->set->takes_control;
  g_ptr_array_add(target->patterns, (void *)g_intern_string(pattern->name));
  g_ptr_array_add(target->sources, pattern->is_folder ? NULL : (void *)pattern);
  mentions_of_ops(plan->generator, pattern->name, target->partners);
}

static Target *find_target(Planner *planner, const char *subject, bool *is_new) {
  g_autofree char *name = g_strjoin(" ", planner->label, subject, NULL);
  Target *target = g_hash_table_lookup(planner->targets, name);
  *is_new = !target;
  if (target)
    return target;
  target = target_new(g_steal_pointer(&name), planner->rewriter);
  g_hash_table_insert(planner->targets, target->name, target);
  g_ptr_array_add(planner->plan->targets, target);
  return target;
}

static void add_root(Planner *planner, Target *target, const char *op) {
  unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(planner->op_numbers, op));
  if (number--)
    g_array_append_val(target->roots, number);
  const GArray *seeds = mutator_seeds_with(planner->plan->mutator, op);
  if (seeds)
    g_array_append_vals(target->seeds, seeds->data, seeds->len);
}

static void add_every_root(Planner *planner, Target *target, const char *hint) {
  const Generator *generator = planner->plan->generator;
  g_autoptr(GArray) mentioned = numbers_new();
  mentions_of_subject(generator, hint, mentioned);
  unsigned count = generator_op_count(generator);
  for (unsigned index = 0; index < count; index++)
    g_array_append_val(target->roots, index);
  while (mentioned->len && target->roots->len < (1 + MENTIONED_SHARES) * count)
    g_array_append_vals(target->roots, mentioned->data, mentioned->len);
  for (unsigned i = 0; i < mentioned->len; i++)
    add_root(planner, target, generator_op_name(generator, g_array_index(mentioned, unsigned, i)));
  for (unsigned seed = 0; seed < mutator_seed_count(planner->plan->mutator); seed++)
    g_array_append_val(target->seeds, seed);
}

static Target *plan_op(Planner *planner, const char *op) {
  bool is_new;
  Target *target = find_target(planner, op, &is_new);
  if (is_new) {
    target->root = g_intern_string(op);
    add_root(planner, target, op);
  }
  return target;
}

// `hint` is any text that says what the rewrite is about.
static Target *plan_anything(Planner *planner, const char *subject, const char *hint) {
  bool is_new;
  Target *target = find_target(planner, subject, &is_new);
  if (is_new)
    add_every_root(planner, target, hint);
  return target;
}

static Target *plan_pattern(Planner *planner, const PatternInfo *pattern) {
  const char *const *ops = pattern->root_ops;
  Target *target;
  if (strcmp(pattern->root, "any") == 0) {
    g_autofree char *hint = g_strjoin(" ", planner->label, pattern->name, NULL);
    target = plan_anything(planner, pattern->name, hint);
  } else if (strchr(pattern->root, '.')) {
    target = plan_op(planner, pattern->root);
  } else {
    bool is_new;
    target = find_target(planner, pattern->name, &is_new);
    for (; is_new && ops && *ops; ops++)
      add_root(planner, target, *ops);
  }
  add_pattern(planner->plan, target, pattern);
  return target;
}

// The generator's ops whose folders belong to the set.
static GPtrArray *folded_ops(const Generator *generator, const SetInfo *set) {
  GPtrArray *ops = g_ptr_array_new();
  g_autofree char *prefix = set->dialect ? g_strconcat(set->dialect, ".", NULL) : NULL;
  bool takes_all = strcmp(set->name, "canonicalization") == 0;
  for (unsigned index = 0; index < generator_op_count(generator); index++)
    if (takes_all || (prefix && g_str_has_prefix(generator_op_name(generator, index), prefix)))
      g_ptr_array_add(ops, (void *)generator_op_name(generator, index));
  return ops;
}

static void plan_set(Planner *planner, const SetInfo *set) {
  if (set->kind != SET_PATTERNS)
    plan_anything(planner, set->name, set->pipeline ? set->pipeline : set->name);
  g_autoptr(GPtrArray) ops = folded_ops(planner->plan->generator, set);
  planner->plan->covers_folders |= ops->len || set->kind == SET_PASS;
  for (unsigned i = 0; i < ops->len; i++)
    plan_op(planner, g_ptr_array_index(ops, i))->has_folder = true;
}

static const Selection *select_names(Plan *plan, const char *names, GError **error) {
  Selection *selection = catalogue_select(plan->catalogue, names, error);
  if (selection)
    g_ptr_array_add(plan->selections, selection);
  return selection;
}

static bool plan_selection(Planner *planner, const char *names, GError **error) {
  const Selection *selection = select_names(planner->plan, names, error);
  if (!selection)
    return false;
  const GPtrArray *patterns = selection_patterns(selection), *sets = selection_sets(selection);
  for (unsigned i = 0; i < patterns->len; i++)
    plan_pattern(planner, g_ptr_array_index(patterns, i));
  for (unsigned i = 0; i < sets->len; i++)
    plan_set(planner, g_ptr_array_index(sets, i));
  return true;
}

static bool use_recipe(Planner *planner, const Recipe *recipe, GError **error) {
  Plan *plan = planner->plan;
  planner->rewriter = rewriter_new(plan->session, plan->catalogue, recipe, error);
  if (!planner->rewriter)
    return false;
  g_ptr_array_add(plan->rewriters, planner->rewriter);
  const char *patterns = rewriter_recipe(planner->rewriter)->patterns;
  planner->label = patterns ? patterns : recipe->script ? "script" : "run";
  return true;
}

static char *full_name(const PatternInfo *pattern) {
  return pattern->set ? g_strjoin("/", pattern->set->name, pattern->name, NULL)
                      : g_strdup(pattern->name);
}

static Target *plan_alone(Planner *planner, Recipe recipe, const PatternInfo *pattern,
                          GError **error) {
  g_autofree char *name = full_name(pattern);
  recipe.patterns = name;
  recipe.once = !pattern->is_folder;
  Target *target = use_recipe(planner, &recipe, error) ? plan_pattern(planner, pattern) : NULL;
  if (target) {
    target->rule = pattern->rule;
    target->is_alone = recipe.once;
  }
  return target;
}

const Target *plan_add_hunt(const Plan *plan, const Target *home, unsigned pattern) {
  const PatternInfo *source = g_ptr_array_index(home->sources, pattern);
  if (!source)
    return NULL;
  g_autofree char *name = full_name(source);
  Recipe recipe = *rewriter_recipe(home->rewriter);
  recipe.patterns = name;
  recipe.once = true;
  recipe.control = source->set->takes_control ? recipe.control : NULL;
  Rewriter *rewriter = rewriter_new(plan->session, plan->catalogue, &recipe, NULL);
  if (!rewriter)
    return NULL;
  g_ptr_array_add(plan->rewriters, rewriter);
  Target *hunt = target_new(g_steal_pointer(&name), rewriter);
  add_pattern(plan, hunt, source);
  g_array_append_vals(hunt->roots, home->roots->data, home->roots->len);
  g_array_append_vals(hunt->seeds, home->seeds->data, home->seeds->len);
  hunt->root = home->root;
  hunt->is_alone = true;
  hunt->index = plan->targets->len + plan->hunts->len;
  g_ptr_array_add(plan->hunts, hunt);
  return hunt;
}

static bool plan_folders_alone(Planner *planner, const Recipe *recipe, const SetInfo *set,
                               GError **error) {
  if (set->kind != SET_PATTERNS) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "'%s' is not made of patterns; `fuzz` and `check` can run it", set->name);
    return false;
  }
  g_autoptr(GPtrArray) ops = folded_ops(planner->plan->generator, set);
  for (unsigned i = 0; i < ops->len; i++) {
    g_autofree char *name = g_strconcat("fold:", g_ptr_array_index(ops, i), NULL);
    g_autofree char *key = g_strjoin(" ", name, g_ptr_array_index(ops, i), NULL);
    if (g_hash_table_contains(planner->targets, key))
      continue;
    PatternInfo folder = {name, g_ptr_array_index(ops, i), .is_folder = true};
    Target *target = plan_alone(planner, *recipe, &folder, error);
    if (!target)
      return false;
    target->is_guess = true;
  }
  return true;
}

// A tool cannot be taken apart, so it stands for one pattern whose root ops the user names.
static bool plan_tool_alone(Planner *planner, const Recipe *recipe, GError **error) {
  if (!use_recipe(planner, recipe, error))
    return false;
  g_auto(GStrv) command = tool_parse_command(recipe->tool, NULL);
  g_autofree char *subject = g_strjoinv(", ", (char **)planner->tool_roots);
  Target *target = find_target(planner, recipe->tool, &(bool){0});
  g_ptr_array_add(target->patterns, (void *)tool_name(command));
  g_ptr_array_add(target->sources, NULL);
  target->subject = g_intern_string(subject);
  for (char *const *op = planner->tool_roots; *op; op++) {
    if (!g_hash_table_contains(planner->op_numbers, *op)) {
      g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                  "a tool is proved on ops such as arith.addi, and the generator writes no '%s'",
                  *op);
      return false;
    }
    add_root(planner, target, *op);
  }
  return true;
}

static bool plan_singly(Planner *planner, const Recipe *recipe, GError **error) {
  if (recipe->tool)
    return plan_tool_alone(planner, recipe, error);
  const Selection *selection = select_names(planner->plan, recipe->patterns, error);
  if (!selection)
    return false;
  const GPtrArray *patterns = selection_patterns(selection), *sets = selection_sets(selection);
  for (unsigned i = 0; i < patterns->len; i++)
    if (!plan_alone(planner, *recipe, g_ptr_array_index(patterns, i), error))
      return false;
  for (unsigned i = 0; i < sets->len; i++)
    if (!plan_folders_alone(planner, recipe, g_ptr_array_index(sets, i), error))
      return false;
  return true;
}

static bool plan_recipe(Planner *planner, const Recipe *recipe, GError **error) {
  if (!use_recipe(planner, recipe, error))
    return false;
  if (recipe->patterns)
    return plan_selection(planner, recipe->patterns, error);
  const char *text = recipe->script ? recipe->script
                     : recipe->tool ? recipe->tool
                                    : recipe->pipeline;
  plan_anything(planner, recipe->script_name ? recipe->script_name : text, text)->takes_control =
      recipe->script;
  planner->plan->covers_folders = true;
  return true;
}

static bool plan_catalogue(Planner *planner, const Recipe *common, GError **error) {
  const GPtrArray *sets = catalogue_sets(planner->plan->catalogue);
  for (unsigned i = 0; i < sets->len; i++) {
    const SetInfo *set = g_ptr_array_index(sets, i);
    Recipe recipe = *common;
    recipe.patterns = (char *)set->name;
    recipe.control = set->takes_control ? common->control : NULL;
    if (set->is_default && !plan_recipe(planner, &recipe, error))
      return false;
  }
  return true;
}

static bool can_be_reached(const Target *target) {
  return target->roots->len || target->seeds->len;
}

// Shards divide the targets while there are plenty. Otherwise they differ only in their seeds.
static void keep_own_targets(Plan *plan, const PlanOptions *options) {
  enum { PLENTY = 8 };
  g_autoptr(GPtrArray) all = g_steal_pointer(&plan->targets);
  g_ptr_array_set_free_func(all, NULL);
  plan->targets = g_ptr_array_new_with_free_func(target_free);
  g_autoptr(GHashTable) reachable = g_hash_table_new(NULL, NULL);
  unsigned count = 0;
  for (unsigned i = 0; i < all->len; i++) {
    const Target *target = g_ptr_array_index(all, i);
    count += can_be_reached(target);
    for (unsigned j = 0; can_be_reached(target) && j < target->patterns->len; j++)
      g_hash_table_add(reachable, g_ptr_array_index(target->patterns, j));
  }
  unsigned parts = count >= PLENTY * options->shard_count ? MAX(1, options->shard_count) : 1;
  for (unsigned i = 0, turn = 0; i < all->len; i++) {
    Target *target = g_ptr_array_index(all, i);
    for (unsigned j = 0; j < target->patterns->len; j++)
      if (g_hash_table_add(reachable, g_ptr_array_index(target->patterns, j)))
        g_ptr_array_add(plan->unreachable, g_ptr_array_index(target->patterns, j));
    if (can_be_reached(target) && turn++ % parts == options->shard % parts)
      g_ptr_array_add(plan->targets, target);
    else
      target_free(target);
  }
}

static void index_targets(Plan *plan) {
  for (unsigned i = 0; i < plan->targets->len; i++) {
    Target *target = g_ptr_array_index(plan->targets, i);
    target->index = i;
    for (unsigned j = 0; j < target->patterns->len; j++) {
      char *name = g_ptr_array_index(target->patterns, j);
      if (!g_hash_table_contains(plan->homes, name)) {
        g_hash_table_insert(plan->homes, name, target);
        g_ptr_array_add(plan->patterns, name);
      }
    }
  }
}

// A dialect that a worker had to load would cost it that time, and freeze its patterns anew.
static GHashTable *load_generated_ops(const Plan *plan) {
  GHashTable *numbers = g_hash_table_new(g_str_hash, g_str_equal);
  for (unsigned index = 0; index < generator_op_count(plan->generator); index++) {
    const char *op = generator_op_name(plan->generator, index);
    g_hash_table_insert(numbers, (void *)op, GUINT_TO_POINTER(index + 1));
    mlirContextGetOrLoadDialect(session_context(plan->session),
                                mlirStringRefCreate(op, strcspn(op, ".")));
  }
  mlirContextGetOrLoadDialect(session_context(plan->session), ir_string("func"));
  return numbers;
}

Plan *plan_new(Session *session, Catalogue *catalogue, const PlanOptions *options, GError **error) {
  g_autoptr(Plan) plan = g_new(Plan, 1);
  *plan = (Plan){.session = session,
                 .catalogue = catalogue,
                 .generator = generator_new(),
                 .mutator = mutator_new(),
                 .selections = g_ptr_array_new_with_free_func((GDestroyNotify)selection_free),
                 .rewriters = g_ptr_array_new_with_free_func((GDestroyNotify)rewriter_free),
                 .targets = g_ptr_array_new_with_free_func(target_free),
                 .hunts = g_ptr_array_new_with_free_func(target_free),
                 .patterns = g_ptr_array_new(),
                 .unreachable = g_ptr_array_new(),
                 .homes = g_hash_table_new(g_str_hash, g_str_equal)};
  for (char *const *path = options->seed_paths; path && *path; path++)
    if (!mutator_load(plan->mutator, session, *path, error))
      return NULL;
  const GPtrArray *samples = catalogue_samples(catalogue);
  for (unsigned i = 0; i < samples->len; i++)
    mutator_add_text(plan->mutator, session, g_ptr_array_index(samples, i));

  g_autoptr(GHashTable) op_numbers = load_generated_ops(plan);
  g_autoptr(GHashTable) targets = g_hash_table_new(g_str_hash, g_str_equal);
  Planner planner = {plan, op_numbers, targets, options->tool_roots};
  const Recipe *recipe = options->recipe;
  bool is_named = recipe->patterns || recipe->script || recipe->pipeline || recipe->tool;
  if (!(options->takes_singly ? plan_singly
        : is_named            ? plan_recipe
                              : plan_catalogue)(&planner, recipe, error))
    return NULL;
  keep_own_targets(plan, options);
  index_targets(plan);
  if (plan->targets->len || options->takes_singly)
    return g_steal_pointer(&plan);
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
              "the generator writes no op that these patterns apply to; give .mlir files that hold "
              "such ops with --corpus");
  return NULL;
}

bool plan_is_about(const Plan *plan, const char *step) {
  static const char *const tidying[] = {"dead-code", "constant-merging", "region-simplification",
                                        NULL};
  bool is_driver =
      (g_str_has_prefix(step, "fold:") && !strchr(step, ' ')) || g_strv_contains(tidying, step);
  return !is_driver || plan->covers_folders || g_hash_table_contains(plan->homes, step);
}

void plan_free(Plan *plan) {
  g_hash_table_unref(plan->homes);
  g_ptr_array_unref(plan->unreachable);
  g_ptr_array_unref(plan->patterns);
  g_ptr_array_unref(plan->hunts);
  g_ptr_array_unref(plan->targets);
  g_ptr_array_unref(plan->rewriters);
  g_ptr_array_unref(plan->selections);
  mutator_free(plan->mutator);
  generator_free(plan->generator);
  g_free(plan);
}
