#include "tests/support/testing.h"

#include "core/ir.h"

MlirOperation testing_parse(Session *session, const char *text) {
  g_autoptr(GError) error = NULL;
  MlirOperation module = session_parse(session, text, strlen(text), "test.mlir", &error);
  if (error)
    fail_msg("%s\nin:\n%s", error->message, text);
  return module;
}

Subject testing_subject(MlirOperation module) {
  IR_FOR_EACH_OP(op, ir_block(module, 0)) {
    if (g_strcmp0(ir_symbol_name(op), "f") == 0)
      return (Subject){op, module};
  }
  fail_msg("there is no @f");
  return (Subject){0};
}
