// A tool that is held before `main` must end in every way as one that is started anew.
#include "tests/support/testing.h"

#include "core/tool.h"

enum { PATIENCE = 30000 };

// The shell reads its commands from the input of each run.
static char *shell[] = {"sh", NULL};

static void expect(ToolServer *server, const char *input, unsigned milliseconds, ToolEnd end,
                   const char *output, const char *errors) {
  g_auto(ToolRun) served = {}, plain = {};
  assert_true(tool_run_served(server, input, milliseconds, &served));
  assert_true(tool_run(shell, input, milliseconds, &plain, NULL));
  assert_int_equal(served.end, end);
  assert_int_equal(plain.end, end);
  assert_string_equal(served.how, plain.how);
  assert_string_equal(served.output->str, output);
  assert_string_equal(served.errors, errors);
}

static void runs_end_as_plain_ones(void **) {
  g_unsetenv("LD_PRELOAD");
  ToolServer *server = tool_server_start(shell, PATIENCE);
  assert_non_null(server);
  expect(server, "kept=1; echo one", PATIENCE, TOOL_SUCCEEDED, "one\n", "");
  expect(server, "echo no >&2; exit 1", PATIENCE, TOOL_REFUSED, "", "no\n");
  expect(server, "kill -SEGV $$", PATIENCE, TOOL_CRASHED, "", "");
  expect(server, "sleep 600", 50, TOOL_TIMED_OUT, "", "");
  expect(server, "echo \"[$kept$LD_PRELOAD]\"", PATIENCE, TOOL_SUCCEEDED, "[]\n", "");
  assert_true(tool_server_milliseconds(server) >= 50);
  tool_server_stop(server);
}

static void a_dead_server_gives_no_result(void **) {
  ToolServer *server = tool_server_start(shell, PATIENCE);
  g_auto(ToolRun) run = {};
  assert_false(tool_run_served(server, "kill -KILL $PPID", PATIENCE, &run));
  assert_false(tool_run_served(server, "echo", PATIENCE, &run));
  tool_server_stop(server);
}

static void a_missing_tool_is_not_held(void **) {
  assert_null(tool_server_start((char *[]){"/nonexistent/opt", NULL}, PATIENCE));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(runs_end_as_plain_ones),
                                     cmocka_unit_test(a_dead_server_gives_no_result),
                                     cmocka_unit_test(a_missing_tool_is_not_held)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
