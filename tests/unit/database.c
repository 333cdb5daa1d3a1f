// The results database: recording, the life cycle, merging, and what a kill or a full disk leaves.
#include "tests/support/testing.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

#include "core/isolate.h"
#include "results/campaign.h"
#include "results/diff.h"
#include "results/finding.h"
#include "results/json.h"
#include "results/life.h"
#include "results/merge.h"
#include "results/query.h"

static char *directory;

static const char *path_of(const char *name) {
  g_autofree char *path = g_build_filename(directory, name, NULL);
  return g_intern_string(path);
}

static Database *create(const char *name) {
  g_autoptr(GError) error = NULL;
  Database *database = database_open(path_of(name), DATABASE_CREATE, &error);
  if (error)
    fail_msg("%s", error->message);
  return database;
}

static const char *begin(Database *database, const char *batch) {
  g_autofree char *id = campaign_begin(database, &(CampaignSettings){"fuzz", .batch = batch}, NULL);
  assert_non_null(id);
  return g_intern_string(id);
}

static Counterexample example_of(char *pattern, char *form, char *program) {
  return (Counterexample){pattern, FAULT_WRONG_VALUE, "arith.addi", program, .form = form};
}

static Novelty record(Database *database, const char *campaign, Counterexample example) {
  Novelty novelty;
  assert_true(finding_record(database, campaign, &example, 1, &novelty, NULL));
  return novelty;
}

static FindingId id_of(const char *pattern) {
  return finding_id(pattern, FAULT_WRONG_VALUE, "arith.addi");
}

// The rows of a query as `a b;c d;`.
static const char *rows_of(Database *database, const char *sql) {
  json_auto_t *rows = database_query(database, sql, NULL, NULL);
  assert_non_null(rows);
  g_autoptr(GString) text = g_string_new(NULL);
  for (size_t index = 0; index < json_array_size(rows); index++) {
    const char *key, *gap = "";
    json_t *value;
    json_object_foreach(json_array_get(rows, index), key, value) {
      g_autofree char *dumped = json_dumps(value, JSON_ENCODE_ANY);
      g_string_append_printf(text, "%s%s", gap,
                             json_is_string(value) ? json_string_value(value) : dumped);
      gap = " ";
    }
    g_string_append_c(text, ';');
  }
  return g_intern_string(text->str);
}

static void identifiers_never_change(void **state) {
  (void)state;
  assert_string_equal(id_of("P").text, "87b3409320f1");
}

static void one_fault_is_one_finding_with_its_best_variants(void **state) {
  (void)state;
  g_autoptr(Database) database = create("variants.db");
  const char *campaign = begin(database, NULL);
  assert_int_equal(record(database, campaign, example_of("P", NULL, "raw")), NOVELTY_NEW);
  assert_int_equal(record(database, campaign, example_of("P", "a", "longer")), NOVELTY_KNOWN);
  record(database, campaign, example_of("P", "a", "short"));
  record(database, campaign, example_of("P", "a", "longest"));
  record(database, campaign, example_of("P", NULL, "raw"));
  assert_true(finding_add_hits(database, campaign, id_of("P"), 95, NULL));
  assert_string_equal(rows_of(database, "SELECT hits, program FROM finding, variant"),
                      "100 short;");

  for (char form[] = "b"; *form <= 'z'; ++*form) {
    Counterexample unsettled = example_of("P", form, "p");
    unsettled.depends_on = readings_of(READING_POISON_INPUT);
    record(database, campaign, unsettled);
  }
  assert_string_equal(rows_of(database, "SELECT form FROM variant ORDER BY rank"),
                      "a;b;c;d;e;f;g;h;");
}

static const char *changes(Database *database, const char *since) {
  json_auto_t *rows =
      query_findings(database, &(FindingFilter){.since = since, .order = "pattern"}, NULL);
  g_autoptr(GString) text = g_string_new(NULL);
  for (size_t index = 0; index < json_array_size(rows); index++) {
    const json_t *row = json_array_get(rows, index);
    if (field_text(row, "change"))
      g_string_append_printf(text, "%s %s;", field_text(row, "pattern"), field_text(row, "change"));
  }
  return g_intern_string(text->str);
}

static void tells_what_is_new_gone_and_back(void **state) {
  (void)state;
  g_autoptr(Database) database = create("life.db");
  const char *first = begin(database, NULL);
  for (char name[] = "A"; *name <= 'D'; ++*name)
    record(database, first, example_of(name, NULL, ""));
  assert_true(life_add_event(database, id_of("D").text, &(Event){"fixed"}, NULL));
  record(database, first, example_of("D", NULL, "")); // by a campaign that began before the fix
  assert_string_equal(rows_of(database, "SELECT status FROM findings WHERE pattern = 'D'"),
                      "fixed;");

  // A is hit again, B is tried in vain, C is not tried, D comes back, and E is new.
  const char *shards[] = {begin(database, "night"), begin(database, "night")};
  PatternCounts counts[] = {{"A", 9, 9}, {"B", 9, 0}, {"C", 0, 0}};
  assert_true(campaign_count_patterns(database, shards[1], counts, 3, NULL));
  record(database, shards[0], example_of("A", NULL, ""));
  record(database, shards[0], example_of("E", NULL, ""));
  assert_int_equal(record(database, shards[1], example_of("D", NULL, "")), NOVELTY_REOPENED);
  assert_string_equal(changes(database, NULL), "B gone;D new;E new;");
  assert_string_equal(changes(database, first), "B gone;D new;E new;");
  assert_string_equal(changes(database, "night"), "");
}

static void act_at_random(Database *database, const char *campaign, GRand *random, unsigned step) {
  char pattern[] = {'A' + g_rand_int_range(random, 0, 3), 0};
  char form[] = {'a' + g_rand_int_range(random, 0, 12), 0};
  Counterexample example = example_of(pattern, g_rand_int_range(random, 0, 4) ? form : NULL,
                                      &"program"[g_rand_int_range(random, 0, 7)]);
  example.depends_on = g_rand_int_range(random, 0, 3);
  record(database, campaign, example);
  const char *statuses[] = {"fixed", "ignored", "reported", NULL};
  assert_true(g_rand_int_range(random, 0, 8) ||
              life_add_event(database, id_of(pattern).text,
                             &(Event){statuses[g_rand_int_range(random, 0, 4)], .note = form},
                             NULL));
  assert_true(
      campaign_count_patterns(database, campaign, &(PatternCounts){pattern, step}, 1, NULL));
  assert_true(campaign_record_proof(database, campaign, &(Proof){pattern, "bounded", form}, NULL));
  assert_true(campaign_update(database, campaign, &(CampaignTotals){step, .cases = step}, NULL));
}

static const char *contents(Database *database) {
  const char *tables[] = {"campaign", "progress", "pattern_count", "proof",    "finding",
                          "sighting", "variant",  "event",         "findings", "patterns"};
  g_autoptr(GString) text = g_string_new(NULL);
  for (size_t index = 0; index < G_N_ELEMENTS(tables); index++) {
    g_autofree char *sql = g_strdup_printf("SELECT * FROM %s ORDER BY 1, 2, 3", tables[index]);
    g_string_append(text, rows_of(database, sql));
  }
  return g_intern_string(text->str);
}

// Three shards, and a copy of the first that was taken while it ran.
static void merging_is_idempotent_and_independent_of_order(void **state) {
  (void)state;
  const char *names[] = {"0.db", "1.db", "2.db", "early.db"};
  g_autoptr(GRand) random = g_rand_new_with_seed(7);
  for (int shard = 0; shard < 3; shard++) {
    g_autoptr(Database) database = create(names[shard]);
    database_run(database, "PRAGMA synchronous = OFF", NULL, NULL);
    const char *campaign = begin(database, "night");
    for (unsigned step = 1; step <= 60; step++) {
      act_at_random(database, campaign, random, step);
      if (shard == 0 && step == 20) {
        g_autoptr(Database) early = create("early.db");
        assert_true(merge_database(early, path_of("0.db"), NULL));
      }
    }
  }
  const char *orders[] = {"012", "3210", "1302", "2033120"}, *expected = NULL;
  for (size_t index = 0; index < G_N_ELEMENTS(orders); index++) {
    g_autoptr(Database) merged = create(orders[index]);
    for (const char *which = orders[index]; *which; which++)
      assert_true(merge_database(merged, path_of(names[*which - '0']), NULL));
    assert_true(merge_database(merged, path_of(orders[index]), NULL));
    assert_string_equal(rows_of(merged, "SELECT sum(hits) FROM findings"), "180;");
    expected = expected ? expected : contents(merged);
    assert_string_equal(contents(merged), expected);
  }
}

typedef struct {
  const char *name;
  rlim_t file_limit;
} Writer;

// Sends a byte for each finding that it has recorded.
static void write_until_stopped(Channel *channel, void *data) {
  const Writer *writer = data;
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){writer->file_limit, writer->file_limit});
  g_autoptr(Database) database = database_open(path_of(writer->name), DATABASE_CREATE, NULL);
  g_autofree char *campaign =
      database ? campaign_begin(database, &(CampaignSettings){"fuzz"}, NULL) : NULL;
  while (campaign) {
    g_autofree char *pattern = database_new_id();
    Counterexample example = example_of(pattern, NULL, "program");
    if (!finding_record(database, campaign, &example, 1, NULL, NULL))
      return;
    channel_send(channel, ".", 1);
  }
}

static void expect_intact(const char *name, size_t recorded) {
  g_autoptr(Database) database = create(name);
  assert_string_equal(rows_of(database, "PRAGMA integrity_check"), "ok;");
  assert_string_equal(
      rows_of(database, "SELECT id FROM findings WHERE message IS NULL OR hits != 1"), "");
  assert_true(g_ascii_strtoull(rows_of(database, "SELECT count(*) FROM finding"), NULL, 10) >=
              recorded);
}

static void a_kill_loses_nothing_recorded(void **state) {
  (void)state;
  size_t recorded = 0;
  for (unsigned milliseconds = 1; milliseconds <= 50 || recorded == 0; milliseconds++) {
    g_auto(Isolated) child = isolate_run(write_until_stopped, &(Writer){"killed.db", RLIM_INFINITY},
                                         (IsolateLimits){milliseconds});
    assert_int_equal(child.end, ISOLATE_TIMED_OUT);
    expect_intact("killed.db", recorded += child.bytes->len);
  }
}

static void a_full_disk_is_an_error_and_loses_nothing(void **state) {
  (void)state;
  g_auto(Isolated) child =
      isolate_run(write_until_stopped, &(Writer){"full.db", 500000}, (IsolateLimits){0});
  assert_int_equal(child.end, ISOLATE_RETURNED);
  assert_true(child.bytes->len > 0);
  expect_intact("full.db", child.bytes->len);
}

static void reading_goes_on_during_a_write(void **state) {
  (void)state;
  g_autoptr(Database) writer = create("busy.db");
  const char *campaign = begin(writer, NULL);
  record(writer, campaign, example_of("Old", NULL, ""));
  assert_true(database_begin(writer, NULL));
  record(writer, campaign, example_of("Uncommitted", NULL, ""));
  g_autoptr(Database) reader = database_open(path_of("busy.db"), DATABASE_READ, NULL);
  assert_string_equal(rows_of(reader, "SELECT pattern FROM findings"), "Old;");
  assert_false(database_end(writer, false, NULL));
  assert_string_equal(rows_of(writer, "SELECT pattern FROM findings"), "Old;");
}

static void diffs_keep_the_common_lines(void **state) {
  (void)state;
  const char *cases[][3] = {{"a\nb\nc\nd\ne\n", "a\nx\nc\ne\nf", " -+ - +"},
                            {"a", "a", " "},
                            {"", "a\nb", "++"},
                            {"a\na", "a", " -"}};
  for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
    g_autofree char *script = diff_script(cases[index][0], cases[index][1]);
    assert_string_equal(script, cases[index][2]);
  }
}

static void remove_directory(void) {
  g_autoptr(GDir) listing = g_dir_open(directory, 0, NULL);
  for (const char *name; (name = g_dir_read_name(listing));)
    g_unlink(path_of(name));
  g_rmdir(directory);
}

int main(void) {
  directory = g_dir_make_tmp("mlir-assay-test-XXXXXX", NULL);
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(identifiers_never_change),
      cmocka_unit_test(one_fault_is_one_finding_with_its_best_variants),
      cmocka_unit_test(tells_what_is_new_gone_and_back),
      cmocka_unit_test(merging_is_idempotent_and_independent_of_order),
      cmocka_unit_test(a_kill_loses_nothing_recorded),
      cmocka_unit_test(a_full_disk_is_an_error_and_loses_nothing),
      cmocka_unit_test(reading_goes_on_during_a_write),
      cmocka_unit_test(diffs_keep_the_common_lines),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  remove_directory();
  return failures;
}
