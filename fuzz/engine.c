// libFuzzer's callbacks take no context, hence the one global. Its driver never returns, but exits,
// so the callback jumps out of it.
#include "fuzz/engine.h"

#include <setjmp.h>

#include "fuzz/input.h"
#include "fuzz/pages.h"

int LLVMFuzzerRunDriver(int *count, char ***arguments, int (*run)(const uint8_t *, size_t));
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

static struct {
  Worker *worker;
  jmp_buf exit;
} engine;

void engine_set_worker(Worker *worker) { engine.worker = worker; }

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
  return worker_mutate(engine.worker, bytes, size, capacity, seed);
}

static int run_input(const uint8_t *bytes, size_t size) {
  bool is_useful = worker_run(engine.worker, bytes, size);
  if (worker_is_done(engine.worker))
    longjmp(engine.exit, 1);
  return is_useful ? 0 : -1;
}

void engine_run_shift(const WorkerOptions *options, const Shift *shift, Board *board,
                      Channel *channel) {
  pages_enlarge_heap(); // libFuzzer begins by clearing 20 MB of tables
  g_autofree char *seed_flag = g_strdup_printf("-seed=%u", shift->seed >> 1 | 1);
  g_autofree char *length_flag = g_strdup_printf("-max_len=%zu", sizeof(Input));
  g_autofree char *depth_flag = g_strdup_printf("-mutate_depth=%d", VISIT_CASES);
  char *flags[] = {
      "mlir-assay", seed_flag, length_flag, "-verbosity=0",
      // The mutator must be handed members of the corpus, or its own last input.
      depth_flag, "-cross_over=0", "-reduce_inputs=0", "-shrink=1",
      // An input that is judged by its memo takes no time, and would crowd out the new ones.
      "-entropic_scale_per_exec_time=0",
      // Values that instrumented code compares include addresses, which differ from run to run.
      "-use_cmp=0", "-use_memmem=0",
      // No timer, thread, handler or file.
      "-timeout=0", "-rss_limit_mb=0", "-detect_leaks=0", "-purge_allocator_interval=-1",
      "-report_slow_units=1000000", "-handle_abrt=0", "-handle_bus=0", "-handle_fpe=0",
      "-handle_ill=0", "-handle_int=0", "-handle_segv=0", "-handle_term=0", "-handle_trap=0",
      "-handle_usr1=0", "-handle_usr2=0", "-handle_xfsz=0", "-exact_artifact_path=/dev/null", NULL};
  int count = G_N_ELEMENTS(flags) - 1;
  char **arguments = flags;
  engine_set_worker(worker_new(options, shift, board, channel));
  if (!setjmp(engine.exit))
    LLVMFuzzerRunDriver(&count, &arguments, run_input);
  worker_free(engine.worker);
}
