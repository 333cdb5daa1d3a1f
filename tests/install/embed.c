// A program that uses mlir-assay as a library: `embed FILE SET` prints each function's verdict.
#include <stdio.h>

#include "patterns/catalogue.h"
#include "verify/rewrite.h"

int main(int count, char **arguments) {
  if (count != 3)
    return 2;
  g_autoptr(GError) error = NULL;
  g_autoptr(Session) session = session_new();
  g_autoptr(Catalogue) catalogue = catalogue_new(session);
  g_autoptr(Checker) checker = checker_new(&(CheckerOptions){0});
  g_autoptr(Rewriter) rewriter =
      rewriter_new(session, catalogue, &(Recipe){.patterns = arguments[2]}, &error);
  MlirOperation module =
      rewriter ? session_parse_file(session, arguments[1], &error) : (MlirOperation){NULL};
  RewriteOptions options = {checker, EFFORT_PROVE, .solver_milliseconds = 10000};
  g_autoptr(GPtrArray) results =
      module.ptr ? rewriter_run_isolated(rewriter, module, &options, 0, &error) : NULL;
  for (unsigned i = 0; results && i < results->len; i++) {
    const RewriteResult *result = results->pdata[i];
    printf("%s: %s\n", result->function, verdict_name(result->outcome.verdict));
  }
  if (module.ptr)
    mlirOperationDestroy(module);
  if (error)
    fprintf(stderr, "%s\n", error->message);
  return error != NULL;
}
