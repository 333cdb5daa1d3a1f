#include "core/session.h"

#include <mlir-c/Diagnostics.h>
#include <mlir-c/RegisterEverything.h>

#include "core/error.h"
#include "core/ir.h"

struct Session {
  MlirContext context;
  GString *diagnostics;
};

static MlirLogicalResult collect_diagnostic(MlirDiagnostic diagnostic, void *data) {
  Session *session = data;
  if (mlirDiagnosticGetSeverity(diagnostic) == MlirDiagnosticError) {
    g_autofree char *where = ir_location_text(mlirDiagnosticGetLocation(diagnostic));
    g_string_append_printf(session->diagnostics, "%s: error: ", where);
    mlirDiagnosticPrint(diagnostic, ir_append, session->diagnostics);
    g_string_append_c(session->diagnostics, '\n');
  }
  return mlirLogicalResultSuccess();
}

Session *session_new(void) {
  Session *session = g_new0(Session, 1);
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  session->context = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  session->diagnostics = g_string_new(NULL);
  mlirContextAttachDiagnosticHandler(session->context, collect_diagnostic, session, NULL);
  return session;
}

void session_free(Session *session) {
  mlirContextDestroy(session->context);
  g_string_free(session->diagnostics, true);
  g_free(session);
}

MlirContext session_context(const Session *session) { return session->context; }

char *session_take_diagnostics(Session *session) {
  char *text = g_strchomp(g_strdup(session->diagnostics->str));
  g_string_truncate(session->diagnostics, 0);
  return text;
}

MlirOperation session_parse(Session *session, const char *bytes, size_t length, const char *name,
                            GError **error) {
  (void)name;
  MlirModule module = mlirModuleCreateParse(session->context, mlirStringRefCreate(bytes, length));
  if (!mlirModuleIsNull(module))
    return mlirModuleGetOperation(module);
  g_autofree char *diagnostics = session_take_diagnostics(session);
  g_set_error_literal(error, ASSAY_ERROR, ASSAY_ERROR_DIAGNOSTIC, diagnostics);
  return (MlirOperation){NULL};
}
