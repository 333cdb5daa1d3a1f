// What the members of the corpus did when they were last run, in memory that all the workers of a
// campaign share. A shift can then take up its corpus without running it. Any memo may be
// forgotten.
#pragma once

#include "fuzz/feedback.h"
#include "fuzz/visit.h"

typedef struct {
  Firing firing;
  Features features;
} Memo;

typedef struct Memos Memos;

Memos *memos_new(void);
void memos_free(Memos *memos);

void memos_note(Memos *memos, uint64_t key, const Memo *memo);

// The features last until the next call.
bool memos_find(Memos *memos, uint64_t key, Memo *memo);
