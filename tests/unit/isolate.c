#include "tests/support/testing.h"

#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/isolate.h"

enum { MORE_THAN_A_PIPE_HOLDS = 1 << 20 };

static void send_much(Channel *channel, void *data) {
  *(int *)data = 1;
  g_autofree char *bytes = g_strnfill(MORE_THAN_A_PIPE_HOLDS, 'x');
  channel_send(channel, bytes, MORE_THAN_A_PIPE_HOLDS);
}

static void returns_bytes_and_no_changes(void **state) {
  (void)state;
  int changed = 0;
  g_auto(Isolated) child = isolate_run(send_much, &changed, (IsolateLimits){0});
  assert_int_equal(child.end, ISOLATE_RETURNED);
  assert_int_equal(child.bytes->len, MORE_THAN_A_PIPE_HOLDS);
  assert_int_equal(changed, 0);
}

// Signal 0 stands for calling exit.
static void send_then_die(Channel *channel, void *signal) {
  channel_send(channel, "sent", 4);
  g_strlcpy(channel_note(channel), "noted", CHANNEL_NOTE_SIZE);
  raise(GPOINTER_TO_INT(signal));
  _exit(0);
}

static void keeps_what_came_before_a_crash(void **state) {
  (void)state;
  static const int signals[] = {SIGSEGV, SIGABRT, 0};
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
    g_auto(Isolated) child =
        isolate_run(send_then_die, GINT_TO_POINTER(signals[i]), (IsolateLimits){0});
    assert_int_equal(child.end, ISOLATE_CRASHED);
    assert_int_equal(child.signal, signals[i]);
    assert_string_equal(child.bytes->str, "sent");
    assert_string_equal(child.note, "noted");
  }
}

static void shorten_clock_and_wait(Channel *channel, void *data) {
  (void)data;
  channel_send(channel, "sent", 4);
  channel_restart_clock(channel, 10);
  pause();
}

static void times_out_by_either_clock(void **state) {
  (void)state;
  for (int counts_cpu_time = 0; counts_cpu_time < 2; counts_cpu_time++) {
    g_auto(Isolated) child =
        isolate_run(shorten_clock_and_wait, NULL, (IsolateLimits){0, counts_cpu_time});
    assert_int_equal(child.end, ISOLATE_TIMED_OUT);
    assert_string_equal(child.bytes->str, "sent");
  }
}

static void map_memory(Channel *channel, void *data) {
  (void)data;
  for (size_t megabytes = 1; megabytes <= 1024; megabytes *= 1024) {
    void *memory = mmap(NULL, megabytes << 20, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    channel_send(channel, memory == MAP_FAILED ? "n" : "y", 1);
  }
}

static void limits_memory(void **state) {
  (void)state;
  g_auto(Isolated) child = isolate_run(map_memory, NULL, (IsolateLimits){.megabytes = 256});
  assert_string_equal(child.bytes->str, "yn");
}

static void map_in_grandchildren(Channel *channel, void *data) {
  (void)data;
  for (int stays_within = 0; stays_within < 2; stays_within++) {
    g_auto(Isolated) child = isolate_run(
        map_memory, NULL, (IsolateLimits){.megabytes = 4096, .stays_within = stays_within});
    channel_send(channel, child.bytes->str, child.bytes->len);
  }
}

static void can_keep_a_child_within_its_parents_memory(void **state) {
  (void)state;
  g_auto(Isolated) child =
      isolate_run(map_in_grandchildren, NULL, (IsolateLimits){.megabytes = 256});
  assert_string_equal(child.bytes->str, "yyyn");
}

static void flush_everything(Channel *channel, void *data) {
  (void)channel;
  (void)data;
  fflush(NULL);
}

static void does_not_repeat_buffered_output(void **state) {
  (void)state;
  FILE *file = tmpfile();
  fputs("once", file);
  g_auto(Isolated) child = isolate_run(flush_everything, NULL, (IsolateLimits){0});
  fflush(file);
  assert_int_equal(lseek(fileno(file), 0, SEEK_END), 4);
  fclose(file);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(returns_bytes_and_no_changes),
                                     cmocka_unit_test(keeps_what_came_before_a_crash),
                                     cmocka_unit_test(times_out_by_either_clock),
                                     cmocka_unit_test(limits_memory),
                                     cmocka_unit_test(can_keep_a_child_within_its_parents_memory),
                                     cmocka_unit_test(does_not_repeat_buffered_output)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
