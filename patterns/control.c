#include "patterns/control.h"

#include "core/bridge/catalogue.h"
#include "patterns/own/build.h"

static bool is_single_use(MlirOperation consumer, intptr_t operand) {
  return has_one_use(mlirOperationGetOperand(consumer, operand));
}

static bool is_unmarked(MlirOperation consumer, intptr_t operand) {
  (void)operand;
  return !ir_attribute(consumer, "assay.ignore").ptr;
}

static bool never(MlirOperation consumer, intptr_t operand) {
  (void)consumer, (void)operand;
  return false;
}

const AssayControl built_in_controls[] = {
    {"single-use", is_single_use}, {"unmarked", is_unmarked}, {"never", never}, {NULL}};

uint64_t seed_with(uint64_t seed, const char *text) {
  // The finalizer of SplitMix64, in which every input bit reaches every output bit.
  uint64_t mixed = seed * 0x9e3779b97f4a7c15 + g_str_hash(text);
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

// It depends on the match and not on earlier questions, so one step replays alone and reduces well.
static bool vetoes_at_random(const Control *control, MlirOperation consumer, intptr_t operand) {
  MlirOperation producer = operand_producer(consumer, operand);
  uint64_t draw = seed_with(control->veto_seed, control->pattern);
  draw = seed_with(draw + (uint64_t)operand, ir_name(consumer));
  return seed_with(draw, producer.ptr ? ir_name(producer) : "") % 2 == 0;
}

bool control_allows(void *data, MlirOperation consumer, intptr_t operand) {
  Control *control = data;
  bool allowed = (!control->limit || control->limit(consumer, operand)) &&
                 (!control->chosen || control->chosen(consumer, operand)) &&
                 !(control->veto_seed && vetoes_at_random(control, consumer, operand));
  ++*(allowed ? &control->allowed : &control->vetoed);
  return allowed;
}

typedef struct {
  AssayMatch match;
  Control *control;
} ControlledMatch;

static bool match_allows(const AssayMatch *match, MlirOperation consumer, intptr_t operand) {
  Control *control = ((const ControlledMatch *)match)->control;
  return !control || control_allows(control, consumer, operand);
}

static bool match_fail(const AssayMatch *match, const char *reason) {
  pattern_report_failure(match->rewriter, match->op, reason);
  return false;
}

bool control_run(Control *control, bool (*rewrite)(const AssayMatch *match), MlirOperation op,
                 MlirRewriterBase rewriter) {
  ControlledMatch controlled = {{op, rewriter, match_allows, match_fail}, control};
  return rewrite(&controlled.match);
}
