// Times the same generated cases twice: with MLIR alone (parse, verify, rewrite, verify), which no
// fuzzer of real patterns can beat, and as a campaign runs them. Prints microseconds a case as
// JSON.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "core/ir.h"
#include "fuzz/examiner.h"
#include "fuzz/input.h"

enum { CASES_A_CHILD = 200 };

typedef struct {
  Plan *plan;
  Selection *selection;
  Ledger *ledger;
  unsigned seed;
} Bench;

// Of the cases that both got through. It is kept in the channel's note, so a crash ends only a
// round.
typedef struct {
  double mlir, assay;
  unsigned cases;
} Times;

static double cpu_microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static double time_mlir(const Bench *bench, const Program *program) {
  double start = cpu_microseconds();
  MlirModule module =
      mlirModuleCreateParse(session_context(bench->plan->session), ir_string(program->text));
  if (module.ptr) {
    MlirGreedyRewriteDriverConfig config = mlirGreedyRewriteDriverConfigCreate();
    mlirApplyPatternsAndFoldGreedily(module, selection_frozen(bench->selection), config);
    mlirGreedyRewriteDriverConfigDestroy(config);
    mlirOperationVerify(mlirModuleGetOperation(module));
    mlirModuleDestroy(module);
  }
  return cpu_microseconds() - start;
}

static double time_assay(const Bench *bench, Examiner *examiner, const Target *target,
                         const Input *input) {
  double start = cpu_microseconds();
  size_t size;
  Case job = {target, input_program(input, bench->plan, &size), true, target->root};
  g_autoptr(GPtrArray) results = examiner_run(examiner, &job);
  feedback_end(examiner->feedback, 1, false);
  return cpu_microseconds() - start;
}

// Whichever goes second finds the caches warm, so they take turns.
static void run_round(Channel *channel, void *data) {
  const Bench *bench = data;
  Times *times = channel_note(channel);
  g_autoptr(GRand) random = g_rand_new_with_seed(bench->seed);
  Examiner examiner;
  examiner_start(&examiner, &(ExaminerOptions){bench->plan, bench->ledger}, board_new(), NULL);
  examiner.feedback = feedback_new();
  for (unsigned i = 0; i < 2 * CASES_A_CHILD; i++) {
    const Target *target = plan_target(bench->plan, g_rand_int(random) % bench->plan->targets->len);
    Input input = {0};
    size_t size;
    input_draw(&input, bench->plan, target, random);
    double assay = i % 2 ? time_assay(bench, &examiner, target, &input) : 0;
    double mlir = time_mlir(bench, input_program(&input, bench->plan, &size));
    assay = i % 2 ? assay : time_assay(bench, &examiner, target, &input);
    if (i >= CASES_A_CHILD / 4) // the first cases pay for the fork
      *times = (Times){times->mlir + mlir, times->assay + assay, times->cases + 1};
  }
}

int main(int count, char **arguments) {
  if (count != 3) {
    fputs("usage: bench-own-time PATTERNS CASES\n", stderr);
    return 2;
  }
  g_autoptr(GError) error = NULL;
  g_autoptr(Session) session = session_new();
  g_autoptr(Catalogue) catalogue = catalogue_new(session);
  g_autoptr(Plan) plan =
      plan_new(session, catalogue, &(PlanOptions){&(Recipe){arguments[1]}}, &error);
  if (!plan) {
    fprintf(stderr, "%s\n", error->message);
    return 2;
  }
  Bench bench = {plan, g_ptr_array_index(plan->selections, 0),
                 ledger_new(&(LedgerOptions){plan}, NULL)};
  Times sum = {0};
  for (; sum.cases < strtoul(arguments[2], NULL, 10); bench.seed++) {
    g_auto(Isolated) round =
        isolate_run(run_round, &bench, (IsolateLimits){2000, true, 1024, true});
    Times times;
    memcpy(&times, round.note, sizeof times);
    sum = (Times){sum.mlir + times.mlir, sum.assay + times.assay, sum.cases + times.cases};
  }
  ledger_free(bench.ledger);
  printf("{\"mlir\": %.1f, \"assay\": %.1f}\n", sum.mlir / sum.cases, sum.assay / sum.cases);
  return 0;
}
