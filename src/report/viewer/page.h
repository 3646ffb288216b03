// Puts the page together.
#ifndef REPORT_VIEWER_PAGE_H
#define REPORT_VIEWER_PAGE_H

#include "report/viewer/run.h"
#include "report/viewer/sources.h"

// What the list of functions says of one.
typedef struct {
  History *history;
  uint32_t block_count;
  uint64_t executed;      // of its own instructions, in the run of the input
  const char *left_alone; // why no pass touched it; or null
  bool is_removed;
  IdVec callees; // among the entries, in the input
} Entry;

typedef struct {
  const char *name;
  const char *summary;
} PassSummary;

typedef struct {
  Arena *arena;
  Str file; // without its folders
  const Language *language;
  VEC(Entry) entries;
  VEC(PassSummary) passes;
  Profile runs[2]; // of the input, and of the result
  uint32_t run_count;
  ShownFiles files;
  bool reads_sources;
} Page;

void page_write(Out *out, Page *page);

#endif
