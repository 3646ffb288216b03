// A pass removes, adds and moves instructions, so two runs cannot be compared step by step. Steps
// are compared by site: the variable that they assign, or the branch that they are. Between two
// prints, a site's values in the result should be among those in the original, and in their order.
#include "testing/divergence.h"
#include "ir/value.h"
#include "support/hash.h"
#include "support/sort.h"
#include <math.h>

enum { MOST_EVENTS = 1 << 16, LOOKAHEAD = 256 };

typedef struct {
  TraceStep step; // its function is gone
  uint64_t site;  // a hash, which takes in the number of prints so far
  uint32_t offset, prints;
  uint8_t op;
} Event;

typedef struct {
  Event *at;
  uint32_t count, prints;
  Str output;
} Recording;

static uint64_t mix_name(uint64_t hash, const Function *fn, NameId name) {
  return hash_mix(hash, name == NONE ? 0 : hash_str(name_text(fn, name)));
}

static void record(void *user, const TraceStep *step) {
  Recording *recording = user;
  const Function *fn = step->fn;
  const Inst *inst = step->inst == NONE ? NULL : inst_at(fn, step->inst);
  if (!inst || recording->count == MOST_EVENTS) return;
  if (inst->origin == NONE || (step->tag == TAG_UNSET && inst->op != OP_PRINT)) return;
  uint64_t site = hash_mix(hash_str(function_name(fn)), recording->prints);
  if (step->variable != NONE)
    site = mix_name(hash_mix(site, inst->op == OP_SET), fn, value_at(fn, step->variable)->name);
  else if (inst->op == OP_BRANCH)
    site =
        mix_name(hash_mix(site, OP_BRANCH), fn, block_at(fn, block_succ(fn, inst->block, 0))->name);
  else if (inst->op != OP_PRINT)
    return;
  recording->at[recording->count++] =
      (Event){*step, site >> 1, inst->origin, recording->prints, inst->op};
  recording->prints += inst->op == OP_PRINT;
}

static Recording record_run(Arena *arena, RunRequest request) {
  Recording recording = {NEW_ARRAY(arena, Event, MOST_EVENTS), .count = 0};
  Tracer tracer = {record, &recording};
  request.tracer = &tracer;
  request.step_limit = MIN(request.step_limit, 16 * (uint64_t)MOST_EVENTS);
  recording.output = sandbox_run(arena, &request).output;
  return recording;
}

// Allocations are numbered as they are made, so only a pointer's offset is compared.
static bool has_same_value(const Event *a, const Event *b) {
  bool are_nan = a->step.tag == TAG_FLOAT && isnan(double_from_bits(a->step.bits)) &&
                 isnan(double_from_bits(b->step.bits));
  return a->step.tag == b->step.tag && (a->step.bits == b->step.bits || are_nan);
}

static DivergentStep describe(Arena *arena, const Recording *recording, const Event *event) {
  Out value = out_to_memory(arena);
  trace_write_value(&value, &event->step);
  DivergentStep step = {event->offset, .value = out_text(&value)};
  for (const Event *each = recording->at; each <= event; each++)
    step.visit += each->offset == event->offset;
  return step;
}

// The first of the sorted events whose site is not below this one.
static uint32_t first_at_site(const Keyed *sorted, uint32_t count, uint64_t site) {
  uint32_t low = 0;
  for (uint32_t high = count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if ((uint64_t)sorted[middle].key < site)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

Str line_of_text(Str text, uint32_t index) {
  const char *at = text.at, *end = at + text.length, *stop;
  while ((stop = memchr(at, '\n', (size_t)(end - at))) && index--) at = stop + 1;
  return stop ? str_between(at, stop) : index ? STR("") : str_between(at, end);
}

uint32_t lines_in_common(Str a, Str b) {
  uint32_t lines = 0;
  for (size_t i = 0; i < MIN(a.length, b.length) && a.at[i] == b.at[i]; i++)
    lines += a.at[i] == '\n';
  return lines;
}

// If no site differs, the print that does.
static Divergence wrong_print(Arena *arena, const Recording *old, const Recording *now,
                              uint32_t good_prints) {
  const Recording *recordings[] = {old, now};
  DivergentStep steps[2];
  for (size_t i = 0; i < 2; i++) {
    const Event *event = recordings[i]->at, *end = event + recordings[i]->count;
    while (event < end && (event->op != OP_PRINT || event->prints != good_prints)) event++;
    if (event == end) return (Divergence){0};
    steps[i] = describe(arena, recordings[i], event);
    steps[i].value = line_of_text(recordings[i]->output, good_prints);
  }
  return (Divergence){true, steps[0], steps[1]};
}

Divergence find_divergence(Arena *arena, RunRequest before, RunRequest after) {
  Recording old = record_run(arena, before), now = record_run(arena, after);
  uint32_t good_prints = lines_in_common(old.output, now.output);
  Keyed *sorted = NEW_ARRAY(arena, Keyed, old.count);
  for (uint32_t i = 0; i < old.count; i++) sorted[i] = (Keyed){(int64_t)old.at[i].site, i};
  sort_keyed(arena, sorted, old.count);
  uint32_t *used = NEW_ZEROED(arena, uint32_t, old.count + 1); // of a site, at its first event
  for (const Event *event = now.at; event < now.at + now.count; event++) {
    if (event->prints > good_prints) break;
    uint32_t first = first_at_site(sorted, old.count, event->site), next = first + used[first];
    const Event *counterpart = NULL;
    bool is_matched = false;
    for (uint32_t i = next; !is_matched && i < MIN(old.count, next + LOOKAHEAD); i++) {
      const Event *other = &old.at[sorted[i].id];
      if (other->site != event->site) break;
      is_matched = has_same_value(event, other);
      if (is_matched) used[first] = i + 1 - first;
      if (!counterpart || counterpart->op != event->op) counterpart = other;
    }
    if (counterpart && !is_matched)
      return (Divergence){true, describe(arena, &old, counterpart), describe(arena, &now, event)};
  }
  return wrong_print(arena, &old, &now, good_prints);
}
