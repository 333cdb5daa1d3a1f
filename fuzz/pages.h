// Large pages. A case runs code from all over MLIR and does little in each place, so with small
// pages much of its time goes to translating addresses, and a fresh child's to page faults. Both
// functions are hints, and do nothing where the system declines.
#pragma once

// Moves MLIR's code into large pages, which later children inherit. It takes some 50 ms.
void pages_enlarge_code(void);

// Makes the next few dozen MiB of the heap large pages.
void pages_enlarge_heap(void);
