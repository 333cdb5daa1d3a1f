// The command line of the differential test, and its tallies.
#include "tests/differential/differential.h"

#include <stdio.h>

#include "core/ir.h"
#include "corpus/generator.h"

enum { BATCH_SIZE = 50, LISTED_REASONS = 25 };

typedef struct {
  Session *session;
  Generator *generator;
  const char *root; // null to take each op in turn
  gboolean reduces;
  unsigned results[SPECIMEN_DISAGREES + 1], unexplained;
  GHashTable *reasons, *explained, *ops; // counts, by interned text
} Survey;

static void count(GHashTable *counts, const char *text) {
  void *key = (void *)g_intern_string(text);
  g_hash_table_insert(counts, key,
                      GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1));
}

// Reasons are counted without the types and numbers in them.
static void count_reason(Survey *survey, const char *reason) {
  g_autoptr(GRegex) particulars = g_regex_new(" '[^.']*'|(?<![\\w])\\d+", 0, 0, NULL);
  g_autofree char *general = g_regex_replace(particulars, reason, -1, 0, "", 0, NULL);
  count(survey->reasons, general);
}

static void report_disagreement(Survey *survey, const Specimen *specimen, uint64_t seed) {
  const Explanation *explanation = explanation_find(specimen);
  if (explanation) {
    count(survey->explained, explanation->name);
    return;
  }
  survey->unexplained++;
  g_autofree char *text =
      survey->reduces ? specimen_reduce(survey->session, specimen) : specimen_describe(specimen);
  printf("// seed %" G_GUINT64_FORMAT "\n%s\n// -----\n", seed, text);
  fflush(stdout);
}

static void tally(Survey *survey, const Specimen *specimen, uint64_t seed) {
  survey->results[specimen->result]++;
  if (specimen->result == SPECIMEN_DISAGREES)
    report_disagreement(survey, specimen, seed);
  else if (specimen->result == SPECIMEN_NOT_RUNNABLE)
    count_reason(survey, specimen->reason);
  for (unsigned index = 0; specimen->result == SPECIMEN_AGREES && index < specimen->ops->len;
       index++)
    count(survey->ops, specimen->ops->pdata[index]);
}

static Specimen generate(Survey *survey, uint64_t seed) {
  Choices choices = choices_from_seed(seed);
  Generator *generator = survey->generator;
  Focus focus = {survey->root ? survey->root
                              : generator_op_name(generator, seed % generator_op_count(generator))};
  const Program *program = generator_write(generator, &choices, focus, scope_for_fuzzing());
  MlirOperation module =
      session_parse(survey->session, program->text, program->length, "generated.mlir", NULL);
  if (!module.ptr)
    return (Specimen){0};
  Specimen specimen = specimen_prepare(module, &program->hints, seed);
  mlirOperationDestroy(module);
  return specimen;
}

static unsigned compared(const Survey *survey) {
  return survey->results[SPECIMEN_AGREES] + survey->results[SPECIMEN_DISAGREES];
}

// It gives up on ops that nothing lowers, after ten times as many programs as were asked for.
static void survey_programs(Survey *survey, uint64_t seed, unsigned wanted) {
  for (uint64_t last = seed + 10 * (uint64_t)wanted; compared(survey) < wanted && seed < last;) {
    Specimen specimens[BATCH_SIZE];
    unsigned size = MIN(BATCH_SIZE, wanted - compared(survey));
    for (unsigned index = 0; index < size; index++)
      specimens[index] = generate(survey, seed + index);
    specimens_run(survey->session, specimens, size);
    for (unsigned index = 0; index < size; index++) {
      tally(survey, &specimens[index], seed++);
      specimen_clear(&specimens[index]);
    }
  }
}

static int by_count(const void *one, const void *other, void *counts) {
  return GPOINTER_TO_INT(g_hash_table_lookup(counts, other)) -
         GPOINTER_TO_INT(g_hash_table_lookup(counts, one));
}

static void print_counts(const char *title, GHashTable *counts) {
  printf("%s\n", title);
  g_autoptr(GList) keys = g_list_sort_with_data(g_hash_table_get_keys(counts), by_count, counts);
  unsigned listed = 0;
  for (const GList *key = keys; key && listed++ < LISTED_REASONS; key = key->next)
    printf("%7u  %.110s\n", GPOINTER_TO_UINT(g_hash_table_lookup(counts, key->data)),
           (const char *)key->data);
}

static void print_summary(const Survey *survey) {
  print_counts("Disagreements that a fault of the lowering explains:", survey->explained);
  print_counts("The commonest reasons for not running:", survey->reasons);
  printf("Ops that are in no program that agreed:");
  unsigned total = generator_op_count(survey->generator), missing = 0;
  for (unsigned index = 0; index < total; index++) {
    const char *name = generator_op_name(survey->generator, index);
    if (!g_hash_table_contains(survey->ops, g_intern_string(name)) && missing++ < 40)
      printf(" %s", name);
  }
  printf("\n%u compared, with %u of %u ops: %u agree, %u explained, %u unexplained. "
         "%u not runnable, %u without a defined answer.\n",
         compared(survey), total - missing, total, survey->results[SPECIMEN_AGREES],
         survey->results[SPECIMEN_DISAGREES] - survey->unexplained, survey->unexplained,
         survey->results[SPECIMEN_NOT_RUNNABLE], survey->results[SPECIMEN_SKIPPED]);
}

// An explanation must not outlive its fault, or it would hide ours.
static bool check_explanation(Session *session, const Explanation *explanation) {
  g_autofree char *path =
      g_strdup_printf("%s/tests/differential/known/%s.mlir", ASSAY_SOURCE_DIR, explanation->name);
  g_autoptr(GError) error = NULL;
  MlirOperation module = session_parse_file(session, path, &error);
  if (!module.ptr) {
    puts(error->message);
    return false;
  }
  g_auto(Specimen) specimen = specimen_prepare(module, NULL, 0);
  mlirOperationDestroy(module);
  specimens_run(session, &specimen, 1);
  bool holds = specimen.result == SPECIMEN_DISAGREES && explanation_find(&specimen) == explanation;
  printf("%s %s: %s\n", holds ? "ok    " : "FAILED", explanation->name,
         specimen.reason ? specimen.reason : "they agree");
  return holds;
}

int main(int argument_count, char **arguments) {
  g_autoptr(Session) session = session_new();
  g_autoptr(Generator) generator = generator_new();
  g_autoptr(GHashTable) reasons = g_hash_table_new(NULL, NULL),
                        explained = g_hash_table_new(NULL, NULL),
                        ops = g_hash_table_new(NULL, NULL);
  Survey survey = {session, generator, .reasons = reasons, .explained = explained, .ops = ops};
  g_autofree char *root = NULL;
  int programs = 20000, seed = 0;
  gboolean checks_known = false;
  const GOptionEntry entries[] = {
      {"programs", 0, 0, G_OPTION_ARG_INT, &programs, "How many to compare", "N"},
      {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "The first program's seed", "N"},
      {"root", 0, 0, G_OPTION_ARG_STRING, (void *)&root, "Grow them all around this op", "OP"},
      {"reduce", 0, 0, G_OPTION_ARG_NONE, &survey.reduces, "Reduce what is unexplained"},
      {"known", 0, 0, G_OPTION_ARG_NONE, &checks_known, "Only check that each explanation holds"},
      {0}};
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_option_context_add_main_entries(context, entries, NULL);
  g_autoptr(GError) error = NULL;
  if (!g_option_context_parse(context, &argument_count, &arguments, &error)) {
    fprintf(stderr, "%s\n", error->message);
    return 2;
  }
  if (checks_known) {
    bool all_hold = true;
    for (size_t index = 0; index < explanation_count; index++)
      all_hold &= check_explanation(session, &explanations[index]);
    return !all_hold;
  }
  survey.root = root;
  session_register_passes(); // once, and not in each child
  survey_programs(&survey, seed, programs);
  print_summary(&survey);
  return survey.unexplained > 0 || compared(&survey) < (unsigned)programs;
}
