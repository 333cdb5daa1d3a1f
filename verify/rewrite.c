// Turns a recipe into the driver's stages, and runs them. Patterns are applied to one function at a
// time; scripts and passes get the whole module.
#include "verify/rewrite.h"

#include "core/error.h"
#include "core/ir.h"
#include "core/pipeline.h"
#include "core/script.h"
#include "core/tool.h"
#include "verify/rewrite_run.h"

static void free_chosen(void *data) {
  Chosen *chosen = data;
  for (unsigned i = 0; i < chosen->later->len; i++) {
    const Stage *stage = &g_array_index(chosen->later, Stage, i);
    if (stage->pipeline.ptr)
      mlirPassManagerDestroy(stage->pipeline);
  }
  g_array_unref(chosen->later);
  selection_free(chosen->selection);
  g_free(chosen);
}

static bool add_later_stages(Rewriter *rewriter, Chosen *chosen, GError **error) {
  const GPtrArray *sets = selection_sets(chosen->selection);
  for (unsigned i = 0; i < sets->len; i++) {
    const SetInfo *set = sets->pdata[i];
    Stage stage = {set->kind == SET_CSE    ? STAGE_CSE
                   : set->kind == SET_LICM ? STAGE_LICM
                                           : STAGE_PIPELINE};
    if (set->kind == SET_PASS &&
        !(stage.pipeline = pipeline_parse(rewriter->session, set->pipeline, error)).ptr)
      return false;
    chosen->has_passes |= set->kind == SET_PASS;
    if (set->kind != SET_PATTERNS)
      g_array_append_val(chosen->later, stage);
  }
  // Folding must not be put down to a `cse` or a pass that was asked for alone.
  chosen->has_greedy_stage = chosen->later->len == 0 || chosen->later->len < sets->len;
  const GPtrArray *patterns = selection_patterns(chosen->selection);
  for (unsigned i = 0; i < patterns->len; i++) {
    const SetInfo *set = ((PatternInfo *)patterns->pdata[i])->set;
    chosen->has_greedy_stage |= !set || set->kind == SET_PATTERNS;
  }
  return true;
}

static void pass_seeds(const Rewriter *rewriter, Chosen *chosen) {
  selection_shuffle(chosen->selection, rewriter->recipe.order_seed);
  selection_set_veto_seed(chosen->selection, rewriter->recipe.veto_seed);
}

static Chosen *choose(Rewriter *rewriter, const char *names, GError **error) {
  Chosen *chosen = g_hash_table_lookup(rewriter->by_names, names);
  Selection *selection = chosen ? NULL : catalogue_select(rewriter->catalogue, names, error);
  if (!selection)
    return chosen;
  chosen = g_new0(Chosen, 1);
  *chosen = (Chosen){selection, g_array_new(false, false, sizeof(Stage))};
  if (!selection_set_control(selection, rewriter->recipe.control, error) ||
      !add_later_stages(rewriter, chosen, error)) {
    free_chosen(chosen);
    return NULL;
  }
  pass_seeds(rewriter, chosen);
  g_ptr_array_add(rewriter->chosen, chosen);
  g_hash_table_insert(rewriter->by_names, g_strdup(names), chosen);
  return chosen;
}

static const GArray *resolve_for_script(const char *names, void *rewriter, GError **error) {
  const Chosen *chosen = choose(rewriter, names, error);
  return chosen ? chosen->later : NULL;
}

static void populate_for_script(const char *names, MlirRewritePatternSet patterns, void *rewriter) {
  selection_populate(choose(rewriter, names, NULL)->selection, patterns);
}

static const char *name_pattern(const char *debug_name, const char *root, void *data) {
  return catalogue_pattern_name(data, debug_name, root);
}

static Rewriter *allocate(Session *session, Catalogue *catalogue) {
  Rewriter *rewriter = g_new0(Rewriter, 1);
  rewriter->session = session;
  rewriter->catalogue = catalogue;
  rewriter->driver = driver_new(session, name_pattern, catalogue);
  rewriter->by_names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  rewriter->chosen = g_ptr_array_new_with_free_func(free_chosen);
  return rewriter;
}

static bool prepare(Rewriter *rewriter, GError **error) {
  const Recipe *recipe = &rewriter->recipe;
  if (!!recipe->patterns + !!recipe->script + !!recipe->pipeline + !!recipe->tool != 1) {
    g_set_error_literal(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                        "give exactly one of --patterns, --transform, --pass-pipeline and --tool");
    return false;
  }
  if (recipe->patterns)
    return choose(rewriter, recipe->patterns, error);
  if (recipe->tool)
    return (rewriter->tool = tool_parse_command(recipe->tool, error));
  if (recipe->pipeline)
    return (rewriter->pipeline = pipeline_parse(rewriter->session, recipe->pipeline, error)).ptr;
  if (*recipe->script)
    rewriter->script = session_parse(rewriter->session, recipe->script, strlen(recipe->script),
                                     recipe->script_name ? recipe->script_name : "<script>", error);
  return !*recipe->script || rewriter->script.ptr;
}

Rewriter *rewriter_new(Session *session, Catalogue *catalogue, const Recipe *recipe,
                       GError **error) {
  g_autoptr(Rewriter) rewriter = allocate(session, catalogue);
  rewriter->recipe = recipe_copy(recipe);
  return prepare(rewriter, error) ? g_steal_pointer(&rewriter) : NULL;
}

Rewriter *rewriter_new_for_pair(Session *session, MlirOperation after) {
  Rewriter *rewriter = allocate(session, NULL);
  rewriter->other = after;
  return rewriter;
}

void rewriter_free(Rewriter *rewriter) {
  if (!rewriter)
    return;
  driver_free(rewriter->driver);
  g_hash_table_unref(rewriter->by_names);
  g_ptr_array_unref(rewriter->chosen);
  if (rewriter->script.ptr)
    mlirOperationDestroy(rewriter->script);
  if (rewriter->pipeline.ptr)
    mlirPassManagerDestroy(rewriter->pipeline);
  g_strfreev(rewriter->tool);
  rewrite_forget_tool(rewriter);
  recipe_clear(&rewriter->recipe);
  g_free(rewriter);
}

void rewriter_set_seeds(Rewriter *rewriter, uint64_t order_seed, uint64_t veto_seed) {
  rewriter->recipe.order_seed = order_seed;
  rewriter->recipe.veto_seed = veto_seed;
  for (unsigned i = 0; i < rewriter->chosen->len; i++)
    pass_seeds(rewriter, rewriter->chosen->pdata[i]);
}

const Recipe *rewriter_recipe(const Rewriter *rewriter) { return &rewriter->recipe; }

bool rewriter_takes_functions_singly(const Rewriter *rewriter) {
  return rewriter->other.ptr ||
         (rewriter->recipe.patterns && !((Chosen *)rewriter->chosen->pdata[0])->has_passes);
}

static void forward_attempt(const Attempt *attempt, void *data) {
  const Observer *observer = &((RewriteRun *)data)->options->observer;
  observer->attempt(attempt, observer->data);
}

static void forward_verifying(const Step *step, void *data) {
  const Observer *observer = &((RewriteRun *)data)->options->observer;
  observer->verifies(step, observer->data);
}

static void forward_tracking(const char *rule, void *data) {
  const Observer *observer = &((RewriteRun *)data)->options->observer;
  observer->tracks(rule, observer->data);
}

static bool is_thorough(const RewriteOptions *options) {
  return options->wants_witness || options->effort == EFFORT_PROVE;
}

static bool apply_patterns(Rewriter *rewriter, MlirOperation target, const DriverOptions *options,
                           GError **error) {
  const Chosen *chosen = rewriter->chosen->pdata[0];
  Stage *stages = g_newa(Stage, chosen->later->len + 1);
  size_t count = 0;
  if (chosen->has_greedy_stage)
    stages[count++] = (Stage){rewriter->recipe.once ? STAGE_ONCE : STAGE_GREEDY,
                              selection_frozen(chosen->selection), rewriter->recipe.order_seed & 1};
  for (unsigned i = 0; i < chosen->later->len; i++)
    stages[count++] = g_array_index(chosen->later, Stage, i);
  return driver_apply(rewriter->driver, target, stages, count, options, error);
}

static bool drive(RewriteRun *run, MlirOperation target, GError **error) {
  Rewriter *rewriter = run->rewriter;
  const Recipe *recipe = &rewriter->recipe;
  const RewriteOptions *options = run->options;
  DriverOptions driving = {
      .observer = {options->checker ? rewrite_judge_step : NULL,
                   options->observer.attempt ? forward_attempt : NULL, run,
                   options->observer.verifies ? forward_verifying : NULL,
                   options->observer.tracks ? forward_tracking : NULL},
      .tracking = recipe->tracking,
      .lookup = options->lookup || !rewriter->catalogue ? options->lookup
                                                        : catalogue_lookup(rewriter->catalogue),
      .skips_tidying = options->skips_tidying,
      .thorough = is_thorough(options),
      .require_isolated = recipe->require_isolated,
      .first_step = run->first_step,
  };
  if (recipe->patterns)
    return apply_patterns(rewriter, target, &driving, error);
  if (recipe->pipeline)
    return driver_apply(rewriter->driver, target,
                        &(Stage){STAGE_PIPELINE, .pipeline = rewriter->pipeline}, 1, &driving,
                        error);
  return script_run(
      rewriter->driver, rewriter->script.ptr ? rewriter->script : target, recipe->entry_point,
      target, &(SetResolver){resolve_for_script, populate_for_script, rewriter}, &driving, error);
}

// The fault lies in a pair that covers several steps. Another run, which spends its copies from
// the first of them on, at least halves their number.
static void look_closer(RewriteRun *run, Entry *entry) {
  unsigned index = rewrite_index(run, entry);
  RewriteOptions options = *run->options;
  options.judged = NULL;
  while (entry->blur_start && run->original.ptr) {
    MlirOperation module = mlirOperationClone(run->original);
    g_auto(RewriteRun) closer;
    rewrite_begin(&closer, run->rewriter, module, &options);
    closer.first_step = entry->blur_start - 1;
    for (unsigned i = 0; i < closer.entries->len; i++)
      rewrite_entry(&closer, i)->is_skipped = i != index;
    Entry *found = rewrite_entry(&closer, index);
    closer.only = run->only ? found : NULL;
    drive(&closer, run->only ? found->op : module, NULL);
    mlirOperationDestroy(module);
    bool is_closer = found->result->outcome.verdict == VERDICT_REFUTED &&
                     (!found->blur_start || found->blur_start > entry->blur_start);
    entry->blur_start = is_closer ? found->blur_start : 0;
    if (is_closer) {
      json_t *packed = rewrite_result_pack(found->result);
      rewrite_result_unpack(entry->result, packed);
      json_decref(packed);
    }
  }
}

static bool execute_singly(RewriteRun *run, GError **error) {
  for (unsigned i = 0; i < run->entries->len; i++) {
    Entry *entry = run->only = rewrite_entry(run, i);
    if (entry->is_skipped)
      continue;
    if (run->begins)
      run->begins(run, entry);
    if (!drive(run, entry->op, error))
      return false;
    look_closer(run, entry);
    rewrite_finish(run, entry);
  }
  return true;
}

// A fault in one function can make the pass or script fail, which leaves the others unfinished.
static bool execute_whole(RewriteRun *run, GError **error) {
  g_autoptr(GError) failure = NULL;
  bool is_explained = drive(run, run->module, &failure);
  for (unsigned i = 0; i < run->entries->len; i++) {
    Entry *entry = rewrite_entry(run, i);
    FaultKind kind = entry->result->outcome.kind;
    bool explains = kind && (kind <= FAULT_DANGLING_HANDLE || kind >= FAULT_BROKEN_CONTRACT);
    if (entry->is_skipped || (failure && !explains))
      continue;
    is_explained = true;
    look_closer(run, entry);
    rewrite_finish(run, entry);
  }
  if (!is_explained)
    g_propagate_error(error, g_steal_pointer(&failure));
  return is_explained;
}

static bool apply_once_each(RewriteRun *run, GError **error) {
  g_autoptr(GArray) functions = functions_collect(run->module);
  for (unsigned i = 0; i < functions->len; i++)
    if (!drive(run, g_array_index(functions, NamedFunction, i).op, error))
      return false;
  return true;
}

bool rewrite_execute(RewriteRun *run, GError **error) {
  Rewriter *rewriter = run->rewriter;
  if (rewriter->tool)
    return rewrite_tool(run, error);
  if (rewriter->other.ptr) {
    rewrite_pair(run);
    return true;
  }
  bool singly = rewriter_takes_functions_singly(rewriter);
  if (!run->options->checker)
    return singly && rewriter->recipe.once ? apply_once_each(run, error)
                                           : drive(run, run->module, error);
  if (is_thorough(run->options))
    run->original = mlirOperationClone(run->module);
  return singly ? execute_singly(run, error) : execute_whole(run, error);
}

GPtrArray *rewriter_run(Rewriter *rewriter, MlirOperation module, const RewriteOptions *options,
                        GError **error) {
  g_auto(RewriteRun) run;
  rewrite_begin(&run, rewriter, module, options);
  if (!rewrite_execute(&run, error))
    return NULL;
  for (unsigned i = 0; i < run.entries->len; i++)
    if (!rewrite_entry(&run, i)->is_final)
      rewrite_conclude(&run, rewrite_entry(&run, i), FAULT_NONE, NULL, NULL,
                       g_strdup("a fault in another function ended the rewrite early"));
  return rewrite_take_results(&run);
}
