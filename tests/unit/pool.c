// What becomes of the processes that a worker leaves behind.
#include "tests/support/testing.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fuzz/pool.h"

static void leave_a_dead_child(Board *board, Channel *channel, void *data) {
  (void)channel, (void)data;
  pid_t child = fork();
  if (!child)
    _exit(EXIT_SUCCESS);
  waitid(P_PID, child, &(siginfo_t){0}, WEXITED | WNOWAIT);
  board->target = child;
  raise(SIGKILL);
}

static void note_orphan(const Board *board, const Isolated *end, void *orphan) {
  assert_int_equal(end->signal, SIGKILL);
  *(pid_t *)orphan = (pid_t)board->target;
}

static void a_crashed_worker_leaves_no_zombie(void **state) {
  (void)state;
  pid_t orphan = 0;
  Pool *pool = pool_new(1);
  pool_start(pool, &(Task){leave_a_dead_child, note_orphan, &orphan});
  while (pool_running(pool))
    pool_wait(pool);
  assert_true(orphan > 0);
  assert_int_equal(kill(orphan, 0), -1);
  pool_free(pool);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_crashed_worker_leaves_no_zombie)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
