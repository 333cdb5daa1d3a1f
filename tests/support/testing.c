#include "tests/support/testing.h"

#include <string.h>

MlirOperation testing_parse(Session *session, const char *text) {
  g_autoptr(GError) error = NULL;
  MlirOperation module = session_parse(session, text, strlen(text), "test.mlir", &error);
  if (error)
    fail_msg("%s\nin:\n%s", error->message, text);
  return module;
}
