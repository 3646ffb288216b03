// Pieces that are already in SSA form, with set and get or with the older phi.
#include "testing/generate/writer.h"

static Var unique_copy(Writer *w, const Var *source) {
  Var var = unique(w, source->type);
  assign(w, &var, "id %s", source->name);
  return var;
}

// A value that comes along an edge, and the label of the block that it comes from.
typedef struct {
  Var value;
  uint32_t from;
} Incoming;

static void send(Writer *w, const Var *merged, const Var *value, bool uses_phi) {
  if (!uses_phi) put(w, "set %s %s", merged->name, value->name);
}

static void merge(Writer *w, const Var *merged, Incoming first, Incoming second, bool uses_phi) {
  if (uses_phi)
    assign(w, merged, "phi %s %s .l%u .l%u", first.value.name, second.value.name, first.from,
           second.from);
  else
    assign(w, merged, "get");
}

static Incoming write_arm(Writer *w, const Var *merged, bool is_undefined, bool uses_phi) {
  uint32_t scope = w->scope.count;
  write_statements(w);
  Incoming incoming = {.value = unique(w, merged->type)};
  place_label(w, incoming.from = new_label(w));
  if (is_undefined)
    assign(w, &incoming.value, "undef");
  else
    assign(w, &incoming.value, "id %s", operand(w, merged->type)->name);
  send(w, merged, &incoming.value, uses_phi);
  w->scope.count = scope;
  return incoming;
}

static void write_diamond(Writer *w, bool uses_phi) {
  Var merged = unique(w, scalar_type(w)), test = unique_copy(w, condition(w));
  bool half_undefined = !uses_phi && chance(w, 30);
  uint32_t otherwise = begin_if(w, &test), join = new_label(w);
  Incoming first = write_arm(w, &merged, false, uses_phi);
  put(w, "jmp .l%u", join);
  place_label(w, otherwise);
  Incoming second = write_arm(w, &merged, half_undefined, uses_phi);
  place_label(w, join);
  merge(w, &merged, first, second, uses_phi);
  Var copy = unique_copy(w, &merged);
  const Var *dest = operand(w, merged.type);
  if (dest->fixed) dest = copy_of(w, dest);
  uint32_t end = half_undefined ? begin_if(w, &test) : new_label(w);
  assign(w, dest, "id %s", copy.name);
  place_label(w, end);
}

// Two values change places on each trip, and the counter's old value is read after the loop.
static void write_swap_loop(Writer *w, bool uses_phi) {
  enum { COUNTER, LEFT, RIGHT, CARRIED, MOST_TRIPS = 5 };
  Var merged[CARRIED], first[CARRIED], next[CARRIED];
  for (int i = 0; i < CARRIED; i++) {
    merged[i] = unique(w, INT);
    first[i] = unique_copy(w, i == COUNTER ? bounded(w, MOST_TRIPS) : operand(w, INT));
  }
  next[COUNTER] = unique(w, INT);
  next[LEFT] = merged[RIGHT];
  next[RIGHT] = merged[LEFT];
  uint32_t before = new_label(w), top = new_label(w), exit = new_label(w);
  place_label(w, before);
  for (int i = 0; i < CARRIED; i++) send(w, &merged[i], &first[i], uses_phi);
  place_label(w, top);
  w->repeats *= MOST_TRIPS;
  for (int i = 0; i < CARRIED; i++)
    merge(w, &merged[i], (Incoming){first[i], before}, (Incoming){next[i], top}, uses_phi);
  assign(w, &next[COUNTER], "sub %s %s", merged[COUNTER].name, integer(w, 1)->name);
  for (int i = 0; i < CARRIED; i++) send(w, &merged[i], &next[i], uses_phi);
  branch(w, binary(w, BOOL, "gt", &next[COUNTER], integer(w, 0)), top, exit);
  w->repeats /= MOST_TRIPS;
  place_label(w, exit);
  for (int i = 0; i < CARRIED; i++) assign(w, destination(w, INT), "id %s", merged[i].name);
}

void write_set_get(Writer *w) { (chance(w, 60) ? write_diamond : write_swap_loop)(w, false); }
void write_phis(Writer *w) { (chance(w, 60) ? write_diamond : write_swap_loop)(w, true); }
