// Runs a counterexample's recipe again, on its own program or another, and looks for its fault.
#pragma once

#include "results/finding.h"
#include "verify/rewrite.h"

// A step on a stored case hangs if it takes this much CPU time.
enum { REPEAT_HANG_MILLISECONDS = 2000 };

typedef struct {
  Session *session;
  Rewriter *rewriter;
  Checker *checker;
  const Counterexample *sought;
  const InputHints *hints;      // tried beside those that a witness gives; may be null
  unsigned solver_milliseconds; // 0 leaves it to the interpreter
  unsigned hang_milliseconds;   // 0 for the default
  bool is_hasty;                // a rewrite gets fewer steps to end in, and no texts are kept
  bool in_process;              // the caller is itself a child that may die
  unsigned held_milliseconds;   // for a reduction: the CPU time that a held tool may use
} Repeater;

// A checker that knows what the ops of the plugins mean.
Checker *repeater_checker(Catalogue *catalogue);

// `recipe` is in JSON. The counterexample must outlive the repeater.
bool repeater_start(Repeater *repeater, Session *session, Catalogue *catalogue,
                    const json_t *recipe, const Counterexample *sought, GError **error);
void repeater_clear(Repeater *repeater);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Repeater, repeater_clear)

// The results of rewriting the module, which is left as it was. `witness` may be null.
GPtrArray *repeater_run(const Repeater *repeater, MlirOperation module, const json_t *witness,
                        GError **error);

// The same for a module's text.
GPtrArray *repeater_run_text(const Repeater *repeater, const char *program, const json_t *witness,
                             GError **error);

// The result with the sought pattern, kind and root op, and no further readings; or null. A sought
// root op that is null stands for any.
const RewriteResult *repeater_find(const Repeater *repeater, const GPtrArray *results);

// A counterexample from a refuted result.
Counterexample counterexample_from_result(const RewriteResult *result, const char *program,
                                          const Recipe *recipe);

// The program with `function`, the text of a `before` or an `after`, in place of its namesake.
// That may be null. The result has no module around it, and the caller frees it.
char *program_with_function(Session *session, const char *program, const char *function);
