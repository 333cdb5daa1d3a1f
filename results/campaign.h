// Recording a run of `fuzz` or `prove`: its settings, totals, progress, and counts per pattern.
// Each call is one durable transaction, unless it lies between database_begin and database_end.
#pragma once

#include <stdint.h>

#include "results/database.h"
#include "verify/outcome.h"

typedef struct {
  const char *command; // "fuzz", "prove" or "reduce"
  uint64_t seed;
  const json_t *options; // an object, shown as it is; may be null
  // The shards of one night share a batch name, and count as one campaign for what is new or gone.
  const char *batch;           // null for a campaign that stands alone
  unsigned shard, shard_count; // both 0 if it is not sharded
} CampaignSettings;

// Everything counts from the start of the campaign.
typedef struct {
  double seconds, cpu_seconds;
  uint64_t cases, cases_checked;
  unsigned patterns_fired, patterns_total;
  const json_t *details; // an object with any other totals; may be null
  bool finished;         // false until the last update, so a killed campaign shows as one
} CampaignTotals;

// Counts from the start of the campaign. Record every pattern once, even with zeros, so that those
// that never fired are known; after that, only those that changed.
typedef struct {
  const char *pattern;
  uint64_t attempts, firings;
  uint64_t proved; // firings that were proved right
  uint64_t handles_lost;
} PatternCounts;

typedef struct {
  const char *pattern;
  const char *verdict; // a verdict's name
  const char *scope;   // how far the verdict reaches, in words
  Readings assumes;
  const json_t *counts; // an object such as {"enumerated": 90, "fired": 12}; may be null
} Proof;

// Returns the campaign's identifier, which the caller frees. The versions are recorded with it.
char *campaign_begin(Database *database, const CampaignSettings *settings, GError **error);

// Replaces the totals and adds a point to the plots. Points are thinned as the campaign grows
// long, so it may be called every second.
bool campaign_update(Database *database, const char *campaign, const CampaignTotals *totals,
                     GError **error);

bool campaign_count_patterns(Database *database, const char *campaign, const PatternCounts *counts,
                             size_t count, GError **error);

// Replaces what this campaign recorded earlier for the same pattern.
bool campaign_record_proof(Database *database, const char *campaign, const Proof *proof,
                           GError **error);
