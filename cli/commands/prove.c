// `prove`: says of each pattern whether it is right, and how far that answer reaches.
#include <errno.h>
#include <stdio.h>

#include "cli/campaign.h"
#include "cli/summary.h"
#include "core/error.h"
#include "fuzz/proof/proving.h"
#include "fuzz/proof/survey.h"
#include "results/json.h"

enum { DEFAULT_SOLVER_MILLISECONDS = 3000 };

static void print_scope(const char *label, const json_t *scoped) {
  const json_t *counts = field_value(scoped, "counts");
  printf("  %-8s %s\n", label, field_text(scoped, "scope"));
  if (!field_integer(counts, "enumerated"))
    return;
  printf("  %-8s", "");
  const char *key, *separator = "";
  const json_t *count;
  json_object_foreach((json_t *)counts, key, count) {
    printf("%s %lld %s", separator, json_integer_value(count), key);
    separator = ",";
  }
  putchar('\n');
}

static void print_proof(const json_t *proof) {
  const char *verdict = field_text(proof, "verdict");
  printf("%s: %s", field_text(proof, "pattern"), verdict);
  if (field_text(proof, "finding")) {
    printf(" (%s), finding %s\n", field_text(proof, "kind"), field_text(proof, "finding"));
    return;
  }
  puts(strcmp(verdict, verdict_name(VERDICT_UNCHANGED)) == 0
           ? " (it never fired, so nothing is known)"
           : "");
  print_scope("scope", proof);
  if (field_value(proof, "beyond"))
    print_scope("beyond", field_value(proof, "beyond"));
  g_autofree char *readings = names_join(field_value(proof, "assumes"));
  const char *lines[][2] = {{"assumes", readings},
                            {"open", field_text(proof, "undecided_because")},
                            {"note", field_text(proof, "note")}};
  for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
    if (lines[i][1] && *lines[i][1])
      printf("  %-8s %s\n", lines[i][0], lines[i][1]);
}

static size_t count_verdict(const json_t *proofs, Verdict verdict) {
  size_t count = 0;
  for (size_t i = 0; i < json_array_size(proofs); i++)
    count += strcmp(field_text(json_array_get(proofs, i), "verdict"), verdict_name(verdict)) == 0;
  return count;
}

static void print_text(const json_t *summary, Database *database) {
  const json_t *proofs = json_object_get(summary, "proofs");
  for (size_t i = 0; i < json_array_size(proofs); i++)
    print_proof(json_array_get(proofs, i));
  summary_print_own_faults(summary);
  summary_print_findings(summary, database);
  g_autofree char *time = duration_to_text(json_number_value(field_value(summary, "seconds")));
  printf("\n%zu pattern%s in %s", json_array_size(proofs), json_array_size(proofs) == 1 ? "" : "s",
         time);
  const char *separator = ":";
  for (Verdict verdict = VERDICT_UNCHANGED; verdict <= VERDICT_REFUTED; verdict++)
    if (count_verdict(proofs, verdict)) {
      printf("%s %zu %s", separator, count_verdict(proofs, verdict),
             verdict == VERDICT_UNCHANGED ? "never fired" : verdict_name(verdict));
      separator = ",";
    }
  puts(".");
}

static Status report(Campaign *campaign, const json_t *summary) {
  const json_t *proofs = json_object_get(summary, "proofs");
  for (size_t i = 0; campaign->json && i < json_array_size(proofs); i++)
    command_print_json(json_incref(json_array_get(proofs, i)));
  if (!campaign->json)
    print_text(summary, campaign->supervisor.database);
  fflush(stdout);
  size_t settled = count_verdict(proofs, VERDICT_PROVED) + count_verdict(proofs, VERDICT_BOUNDED);
  return count_verdict(proofs, VERDICT_REFUTED)          ? STATUS_REFUTED
         : settled && settled == json_array_size(proofs) ? STATUS_FINE
                                                         : STATUS_UNDECIDED;
}

// The names may be arguments, or the value of --patterns as for the other commands. After
// --tool, they are those of ops.
static bool gather_names(Rewriting *rewriting, char **names, GError **error) {
  if (rewriting->tool && *names)
    return true;
  if (rewriting->tool)
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "name the ops on which to prove the tool, as in: prove --tool 'my-opt --my-pass' "
                "arith.addi arith.muli");
  else if (*names && !rewriting_is_asked(rewriting))
    rewriting->patterns = g_strjoinv(",", names);
  else if (*names || !rewriting->patterns)
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_USAGE,
                "name the patterns, sets or PDLL files to prove, and nothing else; a pass or "
                "script can be given to `fuzz` and `check`");
  return !*error;
}

static bool make_folder(const char *path, GError **error) {
  if (path && g_mkdir_with_parents(path, 0777))
    g_set_error(error, ASSAY_ERROR, ASSAY_ERROR_ENVIRONMENT, "cannot make the folder %s: %s", path,
                g_strerror(errno));
  return !*error;
}

static Status run(int count, char **arguments) {
  g_autofree char *dump = NULL;
  g_autofree char *timeout = NULL;
  g_autofree char *stages = NULL;
  const GOptionEntry entries[] = {
      {"stages", 0, 0, G_OPTION_ARG_STRING, (void *)&stages, "Stop after the first N scopes", "N"},
      {"timeout", 0, 0, G_OPTION_ARG_STRING, (void *)&timeout,
       "Z3's time for one program (default: 3s)", "TIME"},
      {"dump-smt", 0, 0, G_OPTION_ARG_FILENAME, (void *)&dump, "Write each query there, as SMT-LIB",
       "DIR"},
      {0}};
  g_auto(Campaign) campaign = {0};
  g_autoptr(GError) error = NULL;
  ProvingOptions options = {.solver_milliseconds = DEFAULT_SOLVER_MILLISECONDS};
  uint64_t stage_count = 0;
  if (!campaign_parse(&campaign, &prove_command, "PATTERN|SET|FILE.pdll... | --tool COMMAND OP...",
                      entries, &count, &arguments, &error) ||
      !gather_names(&campaign.rewriting, arguments + 1, &error) ||
      !option_to_count("--stages", stages, STAGE_COUNT, &stage_count, &error) ||
      !option_to_milliseconds("--timeout", timeout, &options.solver_milliseconds, &error) ||
      !campaign_prepare(&campaign, &error) ||
      !campaign_open(&campaign, (PlanOptions){.takes_singly = true, .tool_roots = arguments + 1},
                     &error) ||
      !make_folder(dump, &error))
    return command_fail(error);
  options.seconds = campaign.seconds;
  options.stages = stage_count;
  options.dump_directory = dump;
  json_auto_t *summary = proving_run(campaign.plan, &campaign.supervisor, &options, &error);
  progress_clear(&campaign.progress);
  Status status = summary ? report(&campaign, summary) : STATUS_BAD_INPUT;
  return error ? command_fail(error) : status;
}

const Command prove_command = {"prove", "Prove patterns, each over a stated scope", run};
