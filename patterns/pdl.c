#include "patterns/pdl.h"

#include <gio/gio.h>

#include "core/error.h"
#include "core/ir.h"
#include "patterns/group.h"

bool pdl_is_file_name(const char *name) {
  return g_str_has_suffix(name, ".pdll") || g_str_has_suffix(name, ".pdl") ||
         g_str_has_suffix(name, ".mlir") || g_str_has_suffix(name, ".mlirbc");
}

// The PDLL parser is in none of MLIR's packaged libraries, only in this program.
static char *find_compiler(GError **error) {
  static const char *const candidates[] = {
      (ASSAY_MLIR_TOOLS "/mlir-pdll"), ("mlir-pdll-" G_STRINGIFY(ASSAY_MLIR_MAJOR)), "mlir-pdll"};
  for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
    char *path = g_find_program_in_path(candidates[i]);
    if (path)
      return path;
  }
  g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT,
              "reading PDLL needs %s, which is not on the PATH; it comes with MLIR's tools",
              candidates[1]);
  return NULL;
}

static char **compiler_command(const char *compiler, const char *path) {
  g_autoptr(GStrvBuilder) command = g_strv_builder_new();
  g_autofree char *folder = g_path_get_dirname(path);
  g_strv_builder_add_many(command, compiler, "-x=mlir", "-I", folder, NULL);
  const char *extra = g_getenv("MLIR_ASSAY_PDLL_PATH");
  g_auto(GStrv) folders = g_strsplit(extra ? extra : "", G_SEARCHPATH_SEPARATOR_S, -1);
  for (char **each = folders; *each; each++)
    if (**each)
      g_strv_builder_add_many(command, "-I", *each, NULL);
  g_strv_builder_add_many(command, "-I", ASSAY_MLIR_HEADERS, "--", path, NULL);
  return g_strv_builder_end(command);
}

static char *compile_pdll(const char *path, GError **error) {
  g_autofree char *compiler = find_compiler(error);
  if (!compiler)
    return NULL;
  g_auto(GStrv) command = compiler_command(compiler, path);
  g_autofree char *text = NULL;
  g_autofree char *complaints = NULL;
  int status;
  if (!g_spawn_sync(NULL, command, NULL, G_SPAWN_DEFAULT, NULL, NULL, &text, &complaints, &status,
                    error))
    return NULL;
  if (g_spawn_check_wait_status(status, NULL))
    return g_steal_pointer(&text);
  if (strstr(complaints, ": error: "))
    g_set_error_literal(error, ASSAY_ERROR, ASSAY_ERROR_DIAGNOSTIC, g_strchomp(complaints));
  else
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT, "%s failed on '%s'\n%s", compiler,
                path, g_strchomp(complaints));
  return NULL;
}

static MlirOperation read_module(Session *session, const char *path, GError **error) {
  g_autofree char *bytes = NULL;
  gsize length;
  if (!g_file_get_contents(path, &bytes, &length, error))
    return (MlirOperation){NULL};
  if (!g_str_has_suffix(path, ".pdll"))
    return session_parse(session, bytes, length, path, error);
  g_autofree char *text = compile_pdll(path, error);
  return text ? session_parse(session, text, strlen(text), path, error) : (MlirOperation){NULL};
}

static const char *string_attribute(MlirOperation op, const char *name) {
  MlirAttribute value = ir_attribute(op, name);
  return value.ptr ? mlirStringAttrGetValue(value).data : NULL;
}

typedef struct {
  Session *session;
  GArray *patterns;
  char *problem;
} Survey;

static bool is_known_op(Session *session, const char *name) {
  MlirContext context = session_context(session);
  g_autofree char *dialect = g_strndup(name, strcspn(name, "."));
  return load_dialect(session, dialect, NULL)
             ? mlirContextIsRegisteredOperation(context, ir_string(name))
             : mlirContextGetAllowUnregisteredDialects(context);
}

// MLIR would abort on a native function that nobody has registered.
static MlirWalkResult survey_op(MlirOperation op, void *data) {
  Survey *survey = data;
  const char *native =
      g_str_has_prefix(ir_name(op), "pdl.apply_native_") || ir_is(op, "pdl.rewrite")
          ? string_attribute(op, "name")
          : NULL;
  const char *named = ir_is(op, "pdl.operation") ? string_attribute(op, "opName") : NULL;
  if (native)
    survey->problem = g_strdup_printf(
        "calls the native function '%s'; compile such patterns into a C++ plugin", native);
  else if (named && !is_known_op(survey->session, named))
    survey->problem = g_strdup_printf("names '%s', and there is no such op", named);
  else if (ir_is(op, "pdl.pattern"))
    g_array_append_val(survey->patterns, op);
  return survey->problem ? MlirWalkResultInterrupt : MlirWalkResultAdvance;
}

// Null where the pattern leaves its root, or the root's name, open.
static const char *root_name(MlirOperation pattern) {
  MlirOperation rewrite = mlirBlockGetTerminator(ir_block(pattern, 0));
  if (mlirOperationGetNumOperands(rewrite) == 0)
    return NULL;
  MlirOperation root = ir_definition(mlirOperationGetOperand(rewrite, 0));
  return ir_is(root, "pdl.operation") ? string_attribute(root, "opName") : NULL;
}

static void add_pattern(MlirRewritePatternSet list, MlirOperation pattern) {
  MlirModule module = mlirModuleCreateEmpty(mlirOperationGetLocation(pattern));
  mlirBlockAppendOwnedOperation(mlirModuleGetBody(module), mlirOperationClone(pattern));
  const char *name = ir_symbol_name(pattern);
  unsigned benefit = (unsigned)mlirIntegerAttrGetValueInt(ir_attribute(pattern, "benefit"));
  pattern_list_add_pdl(list, name ? name : "", root_name(pattern), benefit,
                       mlirModuleGetOperation(module));
}

MlirOperation pdl_add_file(MlirRewritePatternSet list, GArray *rules, Session *session,
                           const char *path, GError **error) {
  MlirOperation module = read_module(session, path, error);
  if (!module.ptr)
    return module;
  Survey survey = {session, rules};
  mlirOperationWalk(module, survey_op, &survey, MlirWalkPreOrder);
  g_autofree char *problem = survey.problem;
  if (problem || rules->len == 0) {
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE, "'%s' %s", path,
                problem ? problem : "holds no pattern");
    mlirOperationDestroy(module);
    return (MlirOperation){NULL};
  }
  for (guint i = 0; i < rules->len; i++)
    add_pattern(list, g_array_index(rules, MlirOperation, i));
  return module;
}
