#include "results/repeat.h"

#include "core/functions.h"
#include "core/ir.h"
#include "patterns/catalogue.h"
#include "results/json.h"

Checker *repeater_checker(Catalogue *catalogue) {
  return checker_new(&(CheckerOptions){.meaning = catalogue_meaning, .meaning_data = catalogue});
}

bool repeater_start(Repeater *repeater, Session *session, Catalogue *catalogue,
                    const json_t *recipe, const Counterexample *sought, GError **error) {
  g_auto(Recipe) steps = {0};
  *repeater = (Repeater){session, .sought = sought};
  if (!recipe_from_json(&steps, recipe, error) ||
      !(repeater->rewriter = rewriter_new(session, catalogue, &steps, error)))
    return false;
  repeater->checker = repeater_checker(catalogue);
  return true;
}

void repeater_clear(Repeater *repeater) {
  g_clear_pointer(&repeater->rewriter, rewriter_free);
  g_clear_pointer(&repeater->checker, checker_free);
}

static ArgumentHint hint_from_value(const json_t *value) {
  const json_t *shape = field_value(value, "shape");
  const char *text = json_string_value(json_array_get(field_value(value, "values"), 0));
  ArgumentHint hint = {.has_sizes = shape && json_array_size(shape) <= HINT_MAXIMUM_RANK};
  for (size_t axis = 0; hint.has_sizes && axis < json_array_size(shape); axis++)
    hint.sizes[axis] = json_integer_value(json_array_get(shape, axis));
  hint.has_value = !shape && text && *field_text(value, "type") == 'i' &&
                   g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, &hint.value, NULL);
  return hint;
}

// The reducer drops arguments and adds others, so where the numbers differ they are paired by type.
static InputHints hints_from_witness(MlirOperation module, const json_t *witness) {
  InputHints hints = {.vscale = field_integer(witness, "vscale")};
  g_autoptr(GArray) functions = functions_collect(module);
  if (functions->len == 0)
    return hints;
  MlirBlock entry = ir_block(g_array_index(functions, NamedFunction, 0).op, 0);
  const json_t *values = field_value(witness, "arguments");
  size_t count = json_array_size(values), next = 0;
  hints.count = MIN(mlirBlockGetNumArguments(entry), HINT_MAXIMUM_ARGUMENTS);
  for (unsigned index = 0; index < hints.count; index++) {
    g_autofree char *type = ir_type_text(mlirValueGetType(mlirBlockGetArgument(entry, index)));
    size_t found = next;
    while (count != hints.count && found < count &&
           g_strcmp0(field_text(json_array_get(values, found), "type"), type) != 0)
      found++;
    if (found < count) {
      hints.arguments[index] = hint_from_value(json_array_get(values, found));
      next = found + 1;
    }
  }
  return hints;
}

static GPtrArray *run_once(const Repeater *repeater, MlirOperation module,
                           const RewriteOptions *options, GError **error) {
  if (!repeater->in_process)
    return rewriter_run_isolated(repeater->rewriter, module, options, repeater->hang_milliseconds,
                                 error);
  MlirOperation copy = mlirOperationClone(module);
  GPtrArray *results = rewriter_run(repeater->rewriter, copy, options, error);
  mlirOperationDestroy(copy);
  return results;
}

// Whether other inputs might yet show the fault.
static bool is_open(const Repeater *repeater, const GPtrArray *results) {
  FaultKind kind = repeater->sought->kind;
  if (!results || repeater_find(repeater, results) ||
      (kind > FAULT_NEW_POISON && kind != FAULT_WRONG_HANDLE))
    return false;
  for (unsigned index = 0; index < results->len; index++)
    if (((const RewriteResult *)results->pdata[index])->outcome.verdict > VERDICT_PROVED)
      return true;
  return false;
}

GPtrArray *repeater_run(const Repeater *repeater, MlirOperation module, const json_t *witness,
                        GError **error) {
  InputHints derived = hints_from_witness(module, witness);
  const InputHints *hints[] = {witness ? &derived : repeater->hints, repeater->hints, NULL, NULL};
  RewriteOptions options = {repeater->checker, .witness = witness,
                            .wants_witness = !repeater->is_hasty, .is_quiet = true};
  GPtrArray *results = NULL;
  for (size_t round = 0; round < G_N_ELEMENTS(hints); round++) {
    if (round + 1 == G_N_ELEMENTS(hints) && repeater->solver_milliseconds) {
      options.effort = EFFORT_PROVE;
      options.solver_milliseconds = repeater->solver_milliseconds;
    }
    options.seed = round;
    options.hints = hints[round];
    g_clear_pointer(&results, g_ptr_array_unref);
    results = run_once(repeater, module, &options, error);
    if (!is_open(repeater, results))
      break;
  }
  return results;
}

GPtrArray *repeater_run_text(const Repeater *repeater, const char *program, const json_t *witness,
                             GError **error) {
  MlirOperation module =
      session_parse(repeater->session, program, strlen(program), "program.mlir", error);
  if (!module.ptr)
    return NULL;
  GPtrArray *results = repeater_run(repeater, module, witness, error);
  mlirOperationDestroy(module);
  return results;
}

const RewriteResult *repeater_find(const Repeater *repeater, const GPtrArray *results) {
  const Counterexample *sought = repeater->sought;

  for (unsigned index = 0; results && index < results->len; index++) {
    const RewriteResult *result = results->pdata[index];
    const Outcome *outcome = &result->outcome;
    if (outcome->verdict == VERDICT_REFUTED && !(outcome->depends_on & ~sought->depends_on) &&
        outcome->kind == sought->kind && g_strcmp0(result->pattern, sought->pattern) == 0 &&
        (!sought->root_op || strcmp(result->root_op ? result->root_op : "", sought->root_op) == 0))
      return result;
  }
  return NULL;
}

Counterexample counterexample_from_result(const RewriteResult *result, const char *program,
                                          const Recipe *recipe) {
  return (Counterexample){
      .pattern = g_strdup(result->pattern),
      .kind = result->outcome.kind,
      .root_op = g_strdup(result->root_op),
      .program = g_strdup(program),
      .recipe = recipe_to_json(recipe),
      .before = g_strdup(result->before),
      .after = g_strdup(result->after),
      .message = g_strdup(result->outcome.message),
      .witness = json_incref(result->outcome.witness),
      .depends_on = result->outcome.depends_on,
  };
}

static bool is_namesake(const char *one, const char *other) {
  const char *first = strchr(one, '@'), *second = strchr(other, '@');
  return first && second && strncmp(first, second, strcspn(first, "(") + 1) == 0;
}

char *program_with_function(Session *session, const char *program, const char *function) {
  MlirOperation module = session_parse(session, program, strlen(program), "program.mlir", NULL);
  if (!module.ptr)
    return g_strdup(function ? function : program);
  GString *text = g_string_new(NULL);
  if (function)
    g_string_append_printf(text, "%s\n", function);
  IR_FOR_EACH_OP(op, ir_block(module, 0)) {
    g_autofree char *other = ir_op_text(op);
    if (!function || !is_namesake(function, other))
      g_string_append_printf(text, "%s\n", other);
  }
  mlirOperationDestroy(module);
  return g_string_free(text, false);
}
