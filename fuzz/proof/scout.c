// An input is shrunk by setting its choices to the plainest, first a record and then a byte at a
// time, for as long as the pattern fires and the program is defined.
#include "fuzz/proof/scout.h"

#include "fuzz/engine.h"
#include "fuzz/input.h"

enum { MOST_SHRUNK = 12 };

typedef struct {
  const Plan *plan;
  const Target *target;
  Examiner examiner;
  GString *best; // the text of the input at hand
} Scout;

static bool fires(Scout *scout, const Input *input) {
  size_t size;
  examiner_prepare(&scout->examiner, scout->target);
  Case job = {scout->target, input_program(input, scout->plan, &size), !input->seed};
  if (strcmp(job.program->text, scout->best->str) == 0)
    return true;
  g_autoptr(GPtrArray) results = examiner_run(&scout->examiner, &job);
  Verdict verdict = examiner_verdict_of(results, g_ptr_array_index(scout->target->patterns, 0));
  if (verdict == VERDICT_UNCHANGED || verdict == VERDICT_VACUOUS || verdict == VERDICT_UNSUPPORTED)
    return false;
  g_string_assign(scout->best, job.program->text);
  return true;
}

static bool try_zeros(Scout *scout, Input *input, size_t offset, size_t length) {
  Input plainer = *input;
  memset((char *)&plainer + offset, 0, length);
  if (memcmp(&plainer, input, sizeof plainer) == 0 || !fires(scout, &plainer))
    return false;
  *input = plainer;
  return true;
}

static void shrink(Scout *scout, Input *input) {
  static const size_t strides[] = {CHOICES_RECORD_SIZE, CHOICES_RECORD_SIZE / 4, 1};
  for (bool changed = true; changed;) {
    changed = try_zeros(scout, input, offsetof(Input, partner), sizeof input->partner);
    for (size_t i = 0; i < G_N_ELEMENTS(strides); i++)
      for (size_t done = 0; done < sizeof input->choices; done += strides[i])
        changed |= try_zeros(scout, input, INPUT_HEADER_SIZE + done, strides[i]);
  }
}

// Where to begin varies, so that an input that crashes does not bar the way for ever.
static bool post_anchors(Scout *scout, const GPtrArray *inputs, unsigned first) {
  Board *board = scout->examiner.board;
  unsigned shrunk = 0;
  for (unsigned i = 0; i < inputs->len && shrunk < MOST_SHRUNK && !board->stop; i++) {
    GBytes *bytes = g_ptr_array_index(inputs, (first + i) % inputs->len);
    Input input;
    input_read(&input, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    input.order = input.veto = 0;
    g_string_truncate(scout->best, 0);
    if (!fires(scout, &input))
      continue;
    shrink(scout, &input);
    board_add(board, ENTRY_ANCHOR, scout->best->str, &input, sizeof input);
    shrunk++;
  }
  return shrunk;
}

void scout_run(const WorkerOptions *options, const Shift *shift, Board *board, Channel *channel) {
  const Assignment *assignment = &g_array_index(shift->assignments, Assignment, 0);
  g_autoptr(GString) best = g_string_new(NULL);
  Scout scout = {options->plan, assignment->target, .best = best};
  examiner_start(&scout.examiner, &options->examiner, board, channel);
  bool has_fired = census_firings(options->census, g_ptr_array_index(scout.target->patterns, 0));
  bool is_done = has_fired && post_anchors(&scout, assignment->inputs, shift->seed >> 8);
  examiner_end(&scout.examiner);
  if (!is_done)
    engine_run_shift(options, shift, board, channel);
}
