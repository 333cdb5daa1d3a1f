// The candidates are the recipe itself where mlir-opt takes it, the passes and transform ops whose
// sets hold the pattern, canonicalization, and passes with a similar name. Each is run, and its
// output is checked like any rewrite.
#include "results/export/stock.h"

#include "core/functions.h"
#include "core/ir.h"
#include "core/tool.h"
#include "patterns/catalogue.h"
#include "results/exposure.h"
#include "results/json.h"
#include "results/repeat.h"
#include "results/runner/runner.h"

enum {
  TOOL_MILLISECONDS = 5000,
  SOLVER_MILLISECONDS = 1000,
  ERROR_LINES = 12,
  COMPLAINT_LENGTH = 40
};

typedef struct {
  Session *session;
  Catalogue *catalogue;
  const Counterexample *example;
  char *program; // with no module around it; for a wrong handle, its op is marked
  StockRoute route;
} Search;

void stock_route_clear(StockRoute *route) {
  g_free(route->input);
  g_free(route->option);
  g_free(route->output);
  *route = (StockRoute){0};
}

static char *first_lines(const char *text) {
  const char *end = text;
  for (int line = 0; line < ERROR_LINES && *end; line++)
    end += strcspn(end, "\n") + (strchr(end, '\n') != NULL);
  return g_strchomp(g_strndup(text, end - text));
}

// The output's function, if it fails to refine the program in the way that is sought.
static char *find_wrong_function(const Search *search, const GString *output) {
  MlirOperation after = session_parse(search->session, output->str, output->len, "output", NULL);
  if (!after.ptr)
    return NULL;
  g_auto(Repeater) repeater = {search->session, rewriter_new_for_pair(search->session, after),
                               repeater_checker(search->catalogue), search->example,
                               .solver_milliseconds = SOLVER_MILLISECONDS};
  g_autoptr(GPtrArray) results =
      repeater_run_text(&repeater, search->program, search->example->witness, NULL);
  char *function = NULL;
  for (unsigned index = 0; results && !function && index < results->len; index++) {
    const RewriteResult *result = results->pdata[index];
    if (result->outcome.verdict == VERDICT_REFUTED && result->outcome.kind <= FAULT_NEW_POISON &&
        !(result->outcome.depends_on & ~search->example->depends_on))
      function = g_strdup(result->after);
  }
  mlirOperationDestroy(after);
  return function;
}

// The script prints the tracked op before and after. The handle has moved if the mark is gone.
static char *find_moved_handle(const GString *output) {
  const char *after = strstr(output->str, "handle after");
  const char *end = after ? strstr(after, "\nmodule") : NULL;
  if (!end || !memchr(after, '%', end - after) || g_strstr_len(after, end - after, "tracked"))
    return NULL;
  return g_strndup(output->str, end - output->str);
}

// The error must be the verifier's complaint, which ends the message, and not a pass's own refusal.
static bool repeats_complaint(const char *message, const char *errors) {
  const char *colon = strstr(message, ": ");
  g_autofree char *start = g_strndup(colon ? colon + 2 : message, COMPLAINT_LENGTH);
  return strstr(errors, start);
}

// What the run shows of the fault, or null.
static char *find_sign(const Search *search, const ToolRun *run) {
  bool succeeded = run->end == TOOL_SUCCEEDED, refused = run->end == TOOL_REFUSED;
  switch (search->example->kind) {
  case FAULT_CRASH:
    return run->end == TOOL_CRASHED ? g_strdup(run->how) : NULL;
  case FAULT_INVALID_IR:
    return refused && repeats_complaint(search->example->message, run->errors)
               ? first_lines(run->errors)
               : NULL;
  case FAULT_NO_CONVERGENCE:
    if (refused && (!*run->errors || strstr(run->errors, "greedy pattern application failed")))
      return g_strdup("The greedy driver does not converge.");
    G_GNUC_FALLTHROUGH;
  case FAULT_HANG:
    return run->end == TOOL_TIMED_OUT ? g_strdup("It does not finish.") : NULL;
  case FAULT_WRONG_HANDLE:
    return succeeded ? find_moved_handle(run->output) : NULL;
  default:
    return succeeded ? find_wrong_function(search, run->output) : NULL;
  }
}

static bool try_option(Search *search, const char *option, const char *script) {
  if (search->example->kind == FAULT_WRONG_HANDLE && !script)
    return false;
  g_autofree char *path = runner_tool_path("mlir-opt");
  g_autofree char *input = g_strconcat(search->program, script ? "\n" : NULL, script, NULL);
  g_auto(ToolRun) run = {0};
  char *sign =
      tool_run((char *[]){path, (char *)option, NULL}, input, TOOL_MILLISECONDS, &run, NULL)
          ? find_sign(search, &run)
          : NULL;
  if (sign)
    search->route =
        (StockRoute){g_steal_pointer(&input), g_strdup(option), sign, run.end != TOOL_SUCCEEDED};
  return sign != NULL;
}

static bool try_pipeline(Search *search, const char *pipeline) {
  static const char *const wrappers[][2] = {
      {"", ""}, {"builtin.module(", ")"}, {"builtin.module(func.func(", "))"}};
  for (size_t index = !g_str_has_prefix(pipeline, "builtin.module(");
       index < G_N_ELEMENTS(wrappers); index++) {
    g_autofree char *option =
        g_strconcat("--pass-pipeline=", wrappers[index][0], pipeline, wrappers[index][1], NULL);
    if (try_option(search, option, NULL))
      return true;
  }
  return false;
}

static bool try_descriptor(Search *search, const char *descriptor) {
  bool is_marked = search->example->kind == FAULT_WRONG_HANDLE;
  bool tracks = is_marked || g_str_has_prefix(search->example->pattern, "tracking:");
  g_autofree char *match = g_strdup_printf(
      "    %%handle = transform.structured.match %sin %%root\n"
      "      : (!transform.any_op) -> !transform.any_op\n"
      "    transform.print %%handle {name = \"handle before\"} : !transform.any_op\n",
      is_marked ? "attributes {tracked} " : "");
  g_autofree char *script = g_strdup_printf(
      "module attributes {transform.with_named_sequence} {\n"
      "  transform.named_sequence @__transform_main(%%root: !transform.any_op "
      "{transform.readonly}) {\n"
      "    %%functions = transform.structured.match ops{[\"func.func\"]} in %%root\n"
      "      : (!transform.any_op) -> !transform.any_op\n"
      "%s    transform.apply_patterns to %%functions {\n      %s\n    } : !transform.any_op\n"
      "%s    transform.yield\n  }\n}\n",
      tracks ? match : "", descriptor,
      tracks ? "    transform.print %handle {name = \"handle after\"} : !transform.any_op\n" : "");
  return try_option(search, "--transform-interpreter", script);
}

static bool try_set(Search *search, const SetInfo *set) {
  if (set->kind == SET_CSE || set->kind == SET_LICM)
    return try_option(search, set->kind == SET_CSE ? "--cse" : "--loop-invariant-code-motion",
                      NULL);
  return (set->pipeline && try_pipeline(search, set->pipeline)) ||
         (set->descriptor && try_descriptor(search, set->descriptor));
}

static bool try_sets(Search *search, const char *names) {
  g_autoptr(Selection) named = catalogue_select(search->catalogue, names, NULL);
  for (unsigned index = 0; named && index < selection_sets(named)->len; index++)
    if (try_set(search, selection_sets(named)->pdata[index]))
      return true;
  const GPtrArray *sets = catalogue_sets(search->catalogue);
  for (unsigned index = 0; index < sets->len; index++) {
    const SetInfo *set = sets->pdata[index];
    g_autofree char *name = g_strconcat(set->name, "/", search->example->pattern, NULL);
    g_autoptr(Selection) holder =
        set->descriptor && !set->dialect ? catalogue_select(search->catalogue, name, NULL) : NULL;
    if (holder && try_set(search, set))
      return true;
  }
  return false;
}

// Some test passes fail on any input, which would pass for a crash of the pattern.
static bool works_at_all(char *option) {
  g_autofree char *path = runner_tool_path("mlir-opt");
  g_auto(ToolRun) run = {0};
  return tool_run((char *[]){path, option, NULL}, "func.func @f() { return }", TOOL_MILLISECONDS,
                  &run, NULL) &&
         run.end == TOOL_SUCCEEDED;
}

static bool try_similar_options(Search *search, const char *name) {
  g_auto(GStrv) options = stock_similar_options(name);
  for (char **option = options; *option; option++)
    if ((search->example->kind < FAULT_CRASH || works_at_all(*option)) &&
        try_option(search, *option, NULL))
      return true;
  return false;
}

static bool try_patterns(Search *search, const char *names) {
  const Counterexample *example = search->example;
  bool is_canonical =
      strstr(names, "canonicalization") || g_str_has_prefix(example->pattern, "fold:");
  const char *canonicalize =
      example->kind == FAULT_NO_CONVERGENCE ? "--canonicalize=test-convergence" : "--canonicalize";
  return (is_canonical && try_option(search, canonicalize, NULL)) || try_sets(search, names) ||
         (is_canonical && try_descriptor(search, "transform.apply_patterns.canonicalization")) ||
         (is_canonical && try_descriptor(search, "// No patterns: folding is enough.")) ||
         try_similar_options(search, names) || try_similar_options(search, example->pattern);
}

static void note_faulty_move(const Step *step, const Outcome *outcome, void *place) {
  if (outcome->kind == FAULT_WRONG_HANDLE && !((MlirLocation *)place)->ptr) {
    const HandleMove *move = &step->moves[outcome->faulty_move];
    *(MlirLocation *)place = move->old_op.ptr ? mlirOperationGetLocation(move->old_op)
                                              : mlirValueGetLocation(move->old_value);
  }
}

static MlirWalkResult mark_op_at(MlirOperation op, void *place) {
  if (mlirOperationGetLocation(op).ptr == ((MlirLocation *)place)->ptr)
    mlirOperationSetAttributeByName(op, ir_string("tracked"),
                                    mlirUnitAttrGet(mlirOperationGetContext(op)));
  return MlirWalkResultAdvance;
}

// Repeats the rewrite to learn whose handle goes astray, and gives that op an attribute to match.
static char *mark_tracked_op(const Search *search) {
  const Counterexample *example = search->example;
  Session *session = search->session;
  g_auto(Repeater) repeater = {0};
  MlirOperation module = {NULL};
  if (repeater_start(&repeater, session, search->catalogue, example->recipe, example, NULL))
    module = session_parse(session, example->program, strlen(example->program), "program", NULL);
  if (!module.ptr)
    return g_strdup(example->program);
  MlirLocation place = {NULL};
  MlirOperation copy = mlirOperationClone(module);
  RewriteOptions options = {repeater.checker,        EFFORT_PROVE,
                            SOLVER_MILLISECONDS,     .witness = example->witness,
                            .observer.data = &place, .judged = note_faulty_move};
  g_autoptr(GPtrArray) results = rewriter_run(repeater.rewriter, copy, &options, NULL);
  mlirOperationDestroy(copy);
  if (results)
    mlirOperationWalk(module, mark_op_at, &place, MlirWalkPreOrder);
  char *text = ir_module_text(module);
  mlirOperationDestroy(module);
  return text;
}

static bool try_program(Search *search, const Recipe *recipe, const char *text) {
  g_autofree char *program = search->program = program_with_function(search->session, text, NULL);
  g_autofree char *interpreter =
      g_strconcat("--transform-interpreter", recipe->entry_point ? "=entry-point=" : NULL,
                  recipe->entry_point, NULL);
  return recipe->pipeline ? try_pipeline(search, recipe->pipeline)
         : recipe->script ? try_option(search, interpreter, recipe->script)
                          : recipe->patterns && try_patterns(search, recipe->patterns);
}

StockRoute stock_find_route(Session *session, Catalogue *catalogue, const Counterexample *example) {
  Search search = {session, catalogue, example};
  FaultKind kind = example->kind;
  g_auto(Recipe) recipe = {0};
  if (kind == FAULT_DANGLING_HANDLE || kind == FAULT_IGNORED_VETO ||
      kind == FAULT_BROKEN_CONTRACT || !recipe_from_json(&recipe, example->recipe, NULL) ||
      recipe.tool)
    return search.route;
  g_autofree char *marked = kind == FAULT_WRONG_HANDLE ? mark_tracked_op(&search) : NULL;
  if (try_program(&search, &recipe, marked ? marked : example->program) || marked ||
      !example->root_op || !recipe.once)
    return search.route;
  // Under --once the reducer may leave the root op unused, and mlir-opt would just erase it.
  g_autofree char *exposed = exposure_of_root(session, example);
  if (exposed)
    try_program(&search, &recipe, exposed);
  return search.route;
}
