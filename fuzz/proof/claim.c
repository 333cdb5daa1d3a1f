// The scope of a verdict is the largest in which every rewrite was decided. A larger one that was
// exhausted with some left open is reported beside it, so more time never makes a verdict worse.
#include "fuzz/proof/claim.h"

#include "results/json.h"

Claim *claim_new(const char *pattern, const Target *target, unsigned lane_count) {
  Claim *claim = g_new0(Claim, 1);
  *claim = (Claim){pattern,
                   target,
                   target ? CLAIM_SCOUTING : CLAIM_CLOSED,
                   .anchors = g_array_new(false, false, sizeof(Input)),
                   .anchor_texts = g_ptr_array_new_with_free_func(g_free),
                   .lanes = g_new0(Lane, lane_count),
                   .lane_count = lane_count};
  for (unsigned i = 0; i < lane_count; i++) {
    claim->lanes[i].claim = claim;
    claim->lanes[i].seen = g_hash_table_new(NULL, NULL);
    claim->lanes[i].survey.instance = claim->lanes[i].survey.part = i;
    claim->lanes[i].survey.parts = lane_count;
  }
  if (target && target->rule.ptr && (claim->rule = rule_read(target->rule, &claim->obstacle)))
    claim->state = CLAIM_SYMBOLIC;
  return claim;
}

void claim_free(Claim *claim) {
  for (unsigned i = 0; i < claim->lane_count; i++)
    g_hash_table_unref(claim->lanes[i].seen);
  g_free(claim->lanes);
  g_array_unref(claim->anchors);
  g_ptr_array_unref(claim->anchor_texts);
  rule_free(claim->rule);
  g_free(claim->obstacle);
  g_free(claim);
}

void claim_restart(Claim *claim) {
  claim->round++;
  for (Lane *lane = claim->lanes; lane < claim->lanes + claim->lane_count; lane++) {
    g_hash_table_remove_all(lane->seen);
    lane->survey = (Survey){.part = lane->survey.part, .parts = lane->survey.parts};
  }
}

static void add_score(Score *sum, const Score *part) {
  sum->enumerated += part->enumerated;
  sum->fired += part->fired;
  sum->proved += part->proved;
  sum->bounded += part->bounded;
  sum->vacuous += part->vacuous;
  sum->assumes |= part->assumes;
  sum->skipped_floats |= part->skipped_floats;
}

Score claim_symbolic_score(const Claim *claim) {
  Score sum = {0};
  for (unsigned i = 0; i < claim->lane_count; i++)
    add_score(&sum, &claim->lanes[i].survey.symbolic);
  return sum;
}

unsigned claim_stages_done(const Claim *claim) {
  unsigned done = STAGE_COUNT;
  for (unsigned i = 0; i < claim->lane_count; i++)
    done = MIN(done, claim->lanes[i].survey.stage);
  return done;
}

static Score score_of_stages(const Claim *claim, unsigned stages) {
  Score sum = {0};
  for (unsigned i = 0; i < claim->lane_count; i++)
    for (unsigned stage = 0; stage < stages; stage++)
      add_score(&sum, &claim->lanes[i].survey.stages[stage]);
  return sum;
}

static unsigned stages_decided(const Claim *claim) {
  for (unsigned stages = claim_stages_done(claim);; stages--) {
    Score score = score_of_stages(claim, stages);
    if (!score_undecided(&score))
      return stages;
  }
}

bool claim_has_scope(const Claim *claim) {
  Score score = score_of_stages(claim, stages_decided(claim));
  return score.proved + score.bounded;
}

static json_t *score_to_json(Score score) {
  return json_pack("{s:I, s:I, s:I, s:I, s:I, s:I}", "enumerated", (json_int_t)score.enumerated,
                   "fired", (json_int_t)score.fired, "proved", (json_int_t)score.proved, "bounded",
                   (json_int_t)score.bounded, "vacuous", (json_int_t)score.vacuous, "undecided",
                   (json_int_t)score_undecided(&score));
}

static json_t *describe_stages(const Claim *claim, unsigned stages) {
  if (!stages)
    return json_string("none: the time was up before the smallest was exhausted");
  Reach reach = stage_reach(stages - 1);
  g_autoptr(GString) text = g_string_new(NULL);
  g_autofree char *rung = scope_describe(scope_rung(reach.rung));
  const char *roots = claim->target->subject ? claim->target->subject : claim->target->root;
  if (claim->target->roots->len)
    g_string_printf(text, "every program on %s with %s", roots ? roots : "each of its root ops",
                    rung);
  if (reach.radius && claim->anchors->len)
    g_string_append_printf(
        text, "%severy program within %u changed choice%s of %u on which it fires",
        text->len ? "; and " : "", reach.radius, reach.radius == 1 ? "" : "s", claim->anchors->len);
  return json_string(text->len ? text->str : "none: no program with its root op was found");
}

static void set_verdict(Claim *claim, json_t *object, Verdict verdict, json_t *scope, Score score) {
  claim->assumes = score.assumes;
  json_object_update_new(object,
                         json_pack("{s:s, s:o, s:o, s:o}", "verdict", verdict_name(verdict),
                                   "scope", scope, "assumes", readings_to_json(score.assumes),
                                   "counts", score_to_json(score)));
}

static const char *first_remark(const Claim *claim) {
  for (unsigned i = 0; i < claim->lane_count; i++)
    if (*claim->lanes[i].survey.remark)
      return claim->lanes[i].survey.remark;
  return NULL;
}

static void describe_enumeration(Claim *claim, json_t *object, bool was_seen_to_fire) {
  unsigned done = claim_stages_done(claim), decided = stages_decided(claim);
  Score all = score_of_stages(claim, done);
  if (claim_has_scope(claim)) {
    set_verdict(claim, object, VERDICT_BOUNDED, describe_stages(claim, decided),
                score_of_stages(claim, decided));
    if (decided < done)
      json_object_set_new(object, "beyond",
                          json_pack("{s:o, s:o}", "scope", describe_stages(claim, done), "counts",
                                    score_to_json(all)));
  } else {
    bool has_fired = all.fired || was_seen_to_fire;
    Verdict verdict = !has_fired                                        ? VERDICT_UNCHANGED
                      : all.fired && all.vacuous == all.fired           ? VERDICT_VACUOUS
                      : claim->anchors->len || all.proved || !all.fired ? VERDICT_TESTED
                                                                        : VERDICT_UNSUPPORTED;
    set_verdict(claim, object, verdict, describe_stages(claim, done), all);
  }
  if (score_undecided(&all))
    json_object_set_new(object, "undecided_because", text_to_json(first_remark(claim)));
  json_t *anchors = json_array();
  for (unsigned i = 0; i < claim->anchor_texts->len; i++)
    json_array_append_new(anchors, text_to_json(g_ptr_array_index(claim->anchor_texts, i)));
  json_object_set_new(object, "anchors", anchors);
}

static void describe_proof(Claim *claim, json_t *object) {
  Score score = claim_symbolic_score(claim);
  g_autofree char *scope = rule_scope(claim->rule, score.skipped_floats);
  set_verdict(claim, object, VERDICT_PROVED, json_string(scope), score);
}

json_t *claim_conclude(Claim *claim, const Ledger *ledger, bool has_fired) {
  json_t *object = json_pack("{s:o}", "pattern", text_to_json(claim->pattern));
  FaultKind kind;
  const char *finding = ledger_finding_against(ledger, claim->pattern, &kind);
  if (finding) {
    Score score = score_of_stages(claim, STAGE_COUNT), symbolic = claim_symbolic_score(claim);
    add_score(&score, &symbolic);
    score.assumes = 0;
    set_verdict(claim, object, VERDICT_REFUTED,
                json_sprintf("the counterexample of finding %s", finding), score);
    json_object_update_new(object,
                           json_pack("{s:s, s:s}", "finding", finding, "kind", fault_name(kind)));
    return object;
  }
  if (!claim->target)
    set_verdict(claim, object, VERDICT_UNSUPPORTED,
                json_string("none: the generator does not write its root op"), (Score){0});
  else if (claim->state == CLAIM_PROVED)
    describe_proof(claim, object);
  else
    describe_enumeration(claim, object, has_fired);
  if (claim->obstacle)
    json_object_set_new(
        object, "note",
        json_sprintf("enumerated, and not proved symbolically, as %s", claim->obstacle));
  return object;
}
