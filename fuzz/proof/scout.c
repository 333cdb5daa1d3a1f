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

void scout_run(const WorkerOptions *options, const Shift *shift, Board *board, Channel *channel) {
  engine_run_shift(options, shift, board, channel);

  g_autoptr(GString) best = g_string_new(NULL);
  Scout scout = {options->plan, g_array_index(shift->assignments, Assignment, 0).target,
                 .best = best};
  examiner_start(&scout.examiner, &options->examiner, board, channel);
  unsigned shrunk = 0;
  BOARD_FOR_EACH(entry, board) {
    if (entry->kind != ENTRY_INPUT || strcmp(entry->key, scout.target->name) != 0 || board->stop)
      continue;
    Input input;
    input_read(&input, entry_payload(entry), entry->payload_size);
    input.order = input.veto = 0;
    g_string_truncate(best, 0);
    if (!fires(&scout, &input))
      continue;
    shrink(&scout, &input);
    board_add(board, ENTRY_ANCHOR, best->str, &input, sizeof input);
    if (++shrunk == MOST_SHRUNK)
      break;
  }
  examiner_end(&scout.examiner);
}
