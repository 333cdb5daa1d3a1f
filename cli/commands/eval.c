// `eval`: runs one function in the reference interpreter.
#include <mlir-c/Diagnostics.h>

#include "cli/command.h"
#include "core/error.h"
#include "core/functions.h"
#include "core/ir.h"
#include "core/session.h"
#include "verify/evaluation.h"
#include "verify/outcome.h"

static MlirOperation find_entry(MlirOperation module, const char *name, const char *path,
                                GError **error) {
  g_autoptr(GArray) functions = functions_collect(module);
  g_autoptr(GString) names = g_string_new(NULL);
  const char *wanted = !name ? "main" : name + (*name == '@');
  for (unsigned i = 0; i < functions->len; i++) {
    const NamedFunction *function = &g_array_index(functions, NamedFunction, i);
    if (ir_is(function->op, "func.func") &&
        (strcmp(function->name, wanted) == 0 || (!name && functions->len == 1)))
      return function->op;
    g_string_append_printf(names, "%s@%s", i ? ", " : "; it has ", function->name);
  }
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "%s has no function @%s with a body%s%s",
              source_name(path), wanted, names->str, name ? "" : "; name one with --entry");
  return (MlirOperation){NULL};
}

static void print_values(const json_t *values, const char *indent) {
  g_autoptr(GString) text = g_string_new(NULL);
  values_append_text(text, values, indent, SIZE_MAX);
  fputs(text->str, stdout);
}

static void print_json(const Evaluation *evaluation, MlirOperation function) {
  static const char *const ends[] = {"finished", "undefined", "unsupported"};
  g_autofree char *name = g_utf8_make_valid(ir_symbol_name(function), -1);
  g_autofree char *printed = g_utf8_make_valid(evaluation->printed, -1);
  g_autofree char *message = g_utf8_make_valid(evaluation->message ? evaluation->message : "", -1);
  command_print_json(json_pack("{s:s, s:s, s:s, s:O, s:O, s:s, s:i}", "function", name, "end",
                               ends[evaluation->end], "message", message, "arguments",
                               evaluation->arguments, "outputs", evaluation->outputs, "printed",
                               printed, "vscale", (int)evaluation->vscale));
}

static Status report(const Evaluation *evaluation, Session *session, MlirOperation function,
                     bool as_json) {
  if (evaluation->end == EVALUATION_BAD_ARGUMENT)
    return command_fail_usage("%s", evaluation->message);
  if (as_json) {
    print_json(evaluation, function);
  } else {
    print_values(evaluation->arguments, "given ");
    fputs(evaluation->printed, stdout);
    print_values(evaluation->outputs, "");
  }
  if (evaluation->end == EVALUATION_FINISHED)
    return STATUS_FINE;
  fflush(stdout);
  bool is_undefined = evaluation->end == EVALUATION_UNDEFINED;
  g_autofree char *message =
      is_undefined ? g_strdup_printf("%s is undefined: %s", ir_name(evaluation->culprit),
                                     evaluation->message)
                   : g_strdup_printf("cannot go on: %s", evaluation->message);
  mlirEmitError(mlirOperationGetLocation(evaluation->culprit), message);
  g_autofree char *diagnostics = session_take_diagnostics(session);
  fprintf(stderr, "%s\n", diagnostics);
  return is_undefined ? STATUS_REFUTED : STATUS_UNDECIDED;
}

static Status run(int count, char **arguments) {
  g_autofree char *entry = NULL;
  g_auto(GStrv) given = NULL;
  gint64 seed = 0;
  int vscale = 1, index_width = 64;
  gboolean as_json = false, keeps_going = false, allows_unregistered = false;
  const GOptionEntry options[] = {
      {"entry", 0, 0, G_OPTION_ARG_STRING, &entry,
       "The function to run (default: main, or the only one)", "NAME"},
      {"arg", 0, 0, G_OPTION_ARG_STRING_ARRAY, &given,
       "The next argument, such as 7, poison or '[[1, 2], [3, 4]]'; _ for a random one", "VALUE"},
      {"seed", 0, 0, G_OPTION_ARG_INT64, &seed, "Of the arguments that are not given (default: 0)",
       "N"},
      {"vscale", 0, 0, G_OPTION_ARG_INT, &vscale, "From 1 to 16 (default: 1)", "N"},
      {"index-width", 0, 0, G_OPTION_ARG_INT, &index_width, "32 or 64 (default: 64)", "BITS"},
      {"allow-unregistered-dialect", 0, 0, G_OPTION_ARG_NONE, &allows_unregistered,
       "Parse ops of unknown dialects"},
      {"keep-going", 0, 0, G_OPTION_ARG_NONE, &keeps_going,
       "Go on past undefined behaviour and failed assertions"},
      {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print one JSON object"},
      {NULL}};
  g_autoptr(GError) error = NULL;
  if (!command_parse(&eval_command, "FILE", (const GOptionEntry *[]){options, NULL}, &count,
                     &arguments, &error))
    return command_fail(error);
  if (count != 2)
    return command_fail_usage("eval takes one file");
  if (vscale < 1 || vscale > 16 || (index_width != 32 && index_width != 64))
    return command_fail_usage("--vscale is from 1 to 16, and --index-width is 32 or 64");
  g_autoptr(Session) session = session_new();
  mlirContextSetAllowUnregisteredDialects(session_context(session), allows_unregistered);
  MlirOperation module = session_parse_file(session, arguments[1], &error);
  if (!module.ptr)
    return command_fail(error);
  MlirOperation function = find_entry(module, entry, arguments[1], &error);
  Status status = error ? command_fail(error) : STATUS_FINE;
  if (function.ptr) {
    g_autoptr(Evaluator) evaluator = evaluator_new();
    EvaluationRequest request = {{function, mlirOperationGetParentOperation(function)},
                                 seed,
                                 .arguments = given,
                                 .is_program = true,
                                 .keeps_going = keeps_going,
                                 .index_width = index_width,
                                 .vscale = vscale};
    g_auto(Evaluation) evaluation = evaluator_run(evaluator, &request);
    status = report(&evaluation, session, function, as_json);
  }
  mlirOperationDestroy(module);
  return status;
}

const Command eval_command = {"eval", "Run a function in the reference interpreter", run};
