// The layout of `--trace`: a solver's visits, one after another, and then its answer.
#ifndef REPORT_TABLE_TRACE_H
#define REPORT_TABLE_TRACE_H

#include "report/table/sets.h"

typedef struct {
  Report *report;
  uint32_t visit_count;
} TraceWriter;

// `worklist` has the blocks that wait at the start.
TraceWriter trace_begin(Report *report, NodeSpan worklist);
void trace_end(TraceWriter *writer);

// `part`, unless it is null, says which part of the block this is.
void visit_begin(TraceWriter *writer, BlockId block, const char *part);
// Starts a set of the visit under this key. End it with set_end.
SetLine visit_set(TraceWriter *writer, const char *key, SetStyle style);
// `queued` has the blocks that joined the worklist.
void visit_finish(TraceWriter *writer, bool changed, NodeSpan queued);

#endif
