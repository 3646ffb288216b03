// Functions, calls, and the choice of statements.
#include "testing/generate/writer.h"

enum { MOST_DEPTH = 5, MOST_CALL_COST = 8000 };

static const struct {
  const char *name;
  uint32_t percent; // of the programs that may use it
} feature_table[] = {{"float", 40},      {"char", 25},  {"memory", 60}, {"calls", 65},
                     {"tangles", 45},    {"unset", 35}, {"ssa", 15},    {"phi", 8},
                     {"speculation", 8}, {"any", 6},    {"faults", 15}, {"endless", 4}};

BrilFeature bril_feature_named(Str name) {
  for (size_t i = 0; i < COUNT_OF(feature_table); i++)
    if (str_equal(name, str_of(feature_table[i].name))) return 1U << i;
  return 0;
}

// Returns null if there is no pointer to pass. `depth` is for a function that calls itself.
static const char *call_arguments(Writer *w, const Callee *callee, const Var *depth) {
  Out text = out_to_memory(w->arena);
  for (uint32_t i = 0; i < callee->param_count; i++) {
    const Var *argument;
    if (i == 0 && callee->is_recursive)
      argument = depth ? depth : bounded(w, MAX_RECURSION + 1);
    else if (callee->params[i] == INT_POINTER)
      argument = pick(w, INT_POINTER, false, PARAM_CELLS);
    else
      argument = operand(w, callee->params[i]);
    if (!argument) return NULL;
    out_printf(&text, " %s", argument->name);
  }
  out_char(&text, '\0');
  return text.begin;
}

static Var *put_call(Writer *w, const Callee *callee, const char *suffix, const char *arguments) {
  Var *result = callee->result == NOTHING ? NULL : destination(w, callee->result);
  if (result)
    assign(w, result, "call @f%u%s%s", callee->number, suffix, arguments);
  else
    put(w, "call @f%u%s%s", callee->number, suffix, arguments);
  return result;
}

static bool may_recurse(const Writer *w) {
  return w->function->is_recursive && w->repeats == 1 && w->self_calls < 2 && !w->speculating;
}

// Directly, or by way of a twin, which makes the recursion mutual.
static const Var *write_self_call(Writer *w) {
  w->self_calls++;
  Var *depth = binary(w, INT, "sub", w->scope.at[0], integer(w, 1));
  depth->fixed = true;
  const char *arguments = call_arguments(w, w->function, depth);
  return put_call(w, w->function, chance(w, 20) ? ".twin" : "", arguments);
}

static void write_call(Writer *w) {
  if (may_recurse(w) && chance(w, 60)) {
    write_self_call(w);
    return;
  }
  if (!w->callees.count || w->speculating) return;
  const Callee *callee = &w->callees.at[below(w, w->callees.count)];
  uint64_t cost = callee->cost * w->repeats;
  if (cost > MOST_CALL_COST / (w->function->is_recursive ? 32 : 1) ||
      (w->function->is_pure && !callee->is_pure))
    return;
  const char *arguments = call_arguments(w, callee, NULL);
  if (!arguments) return;
  w->function->cost += 2 * cost;
  put_call(w, callee, "", arguments);
  // The result may have replaced an argument, but never the bounded depth.
  if (chance(w, 20)) put_call(w, callee, "", arguments);
}

static void put_return(Writer *w, const Var *result) {
  put(w, "ret%s%s", result ? " " : "", result ? result->name : "");
}

void write_return(Writer *w) {
  VarType type = w->function->result;
  const Var *result = may_recurse(w) && chance(w, 60) ? write_self_call(w)
                      : type != NOTHING               ? operand(w, type)
                                                      : NULL;
  if (type == INT && chance(w, 30)) result = binary(w, INT, "add", result, operand(w, INT));
  write_frees(w, 0);
  put_return(w, result);
}

static void write_plain_loop(Writer *w) {
  if (w->repeats > MOST_REPEATS) return;
  Rounds rounds = begin_rounds(w, 4);
  write_body(w);
  end_rounds(w, rounds);
}

static void write_nop(Writer *w) { put(w, "nop"); }

static const struct {
  void (*write)(Writer *w);
  uint32_t weight;
  unsigned needs;
  bool nests;
} statements[] = {
    {write_computation, 60, 0, false},
    {write_repetition, 30, 0, false},
    {write_copies, 18, 0, false},
    {write_print, 16, 0, false},
    {write_conversion, 6, 0, false},
    {write_guarded_division, 5, 0, false},
    {write_nop, 1, 0, false},
    {write_if, 22, 0, true},
    {write_loop, 26, 0, true},
    {write_exit, 7, 0, true},
    {write_allocation, 12, WITH_MEMORY, true},
    {write_access, 50, WITH_MEMORY, false},
    {write_alias, 14, WITH_MEMORY, false},
    {write_buffers, 7, WITH_MEMORY, true},
    {write_guarded_access, 8, WITH_MEMORY, false},
    {write_late_cell, 6, WITH_MEMORY, false},
    {write_pointer_call, 16, WITH_MEMORY | WITH_CALLS, false},
    {write_call, 45, WITH_CALLS, false},
    {write_tangle, 7, WITH_TANGLES, true},
    {write_unset, 7, WITH_UNSET, true},
    {write_set_get, 8, WITH_SSA, true},
    {write_phis, 8, WITH_PHI, true},
    {write_speculation, 10, WITH_SPECULATION, true},
    {write_dynamic, 10, WITH_ANY, false},
    {write_endless, 3, WITH_ENDLESS, false},
};

typedef void Statement(Writer *w);

static Statement *draw_focused_statement(Writer *w) {
  static Statement *const nesting[] = {write_if,   write_if,   write_if,         write_loop,
                                       write_loop, write_exit, write_plain_loop, write_plain_loop};
  if (w->depth + 2 >= MOST_DEPTH || !chance(w, w->nesting)) return write_focused;
  return w->features & WITH_TANGLES && chance(w, 10) ? write_tangle : ONE_OF(w, nesting);
}

static Statement *draw_statement(Writer *w) {
  enum { MOST_WEIGHT = 60 };
  size_t choice;
  do choice = below(w, COUNT_OF(statements));
  while (below(w, MOST_WEIGHT) >= statements[choice].weight ||
         statements[choice].needs & ~w->features ||
         (statements[choice].nests && w->depth >= MOST_DEPTH));
  return statements[choice].write;
}

static void write_statement(Writer *w) {
  Statement *write = w->focus ? draw_focused_statement(w) : draw_statement(w);
  w->statements_left--;
  w->depth++;
  write(w);
  w->depth--;
  if (w->watching && chance(w, w->watching)) write_print(w);
}

void write_statements(Writer *w) {
  for (uint32_t count = 1 + below(w, 7); count && w->statements_left; count--) write_statement(w);
}

void write_body(Writer *w) {
  uint32_t scope = w->scope.count;
  write_statements(w);
  w->scope.count = scope;
}

static void write_signature(Writer *w, const Callee *function, const char *suffix) {
  w->scope.count = 0;
  if (function->number)
    out_printf(&w->out, "@f%u%s", function->number, suffix);
  else
    out_cstr(&w->out, "@main");
  for (uint32_t i = 0; i < function->param_count; i++) {
    Var *param = declare(w, function->params[i]);
    param->fixed = i == 0 && function->is_recursive;
    param->extent = param->type == INT_POINTER ? PARAM_CELLS : 0;
    out_printf(&w->out, "%s%s: %s", i ? ", " : "(", param->name, var_type_names[param->type]);
  }
  if (function->param_count) out_char(&w->out, ')');
  if (function->result != NOTHING) out_printf(&w->out, ": %s", var_type_names[function->result]);
  out_cstr(&w->out, " {\n");
}

// The first block is a loop, which shrinks a parameter towards zero.
static void write_looping_entry(Writer *w) {
  enum { MOST_TRIPS = 8 };
  Var *shrinking = pick(w, INT, true, 0);
  if (!shrinking) return;
  uint32_t top = new_label(w), exit = new_label(w);
  shrinking->fixed = true;
  w->repeats = MOST_TRIPS;
  place_label(w, top);
  write_statements(w);
  assign(w, shrinking, "div %s %s", shrinking->name, integer(w, 256)->name);
  branch(w, binary(w, BOOL, "eq", shrinking, integer(w, 0)), exit, top);
  place_label(w, exit);
  w->repeats = 1;
  shrinking->fixed = false;
}

static void write_base_case(Writer *w) {
  uint32_t deeper = begin_if(w, binary(w, BOOL, "le", w->scope.at[0], integer(w, 0)));
  uint32_t scope = w->scope.count;
  put_return(w, w->function->result == NOTHING ? NULL : operand(w, w->function->result));
  w->scope.count = scope;
  place_label(w, deeper);
}

static void write_twin(Writer *w, const Callee *function) {
  write_signature(w, function, ".twin");
  put_return(w, put_call(w, function, "", call_arguments(w, function, w->scope.at[0])));
  out_cstr(&w->out, "}\n");
}

// Shows about half of what was computed, and so leaves the other half dead.
static void print_scope(Writer *w) {
  FOR_EACH(Var *, var, w->scope) {
    bool is_printable = !(*var)->hidden && ((*var)->type <= CHAR || (*var)->type == ANY);
    if (is_printable && !(*var)->fixed && chance(w, 50)) put(w, "print %s", (*var)->name);
  }
}

static void begin_function(Writer *w, Callee *function) {
  w->function = function;
  w->labels = w->self_calls = 0;
  w->repeats = 1;
  write_signature(w, function, "");
}

static void write_function(Writer *w, Callee *function, uint32_t statement_count) {
  begin_function(w, function);
  w->statements_left = statement_count;
  if (chance(w, 15)) write_looping_entry(w);
  if (function->is_recursive) write_base_case(w);
  while (w->statements_left) {
    if (w->features & WITH_MEMORY && chance(w, 25)) write_allocation(w);
    write_statements(w);
  }
  if (!function->is_pure && (!function->number || chance(w, 30))) print_scope(w);
  if (function->result != NOTHING || function->is_recursive || chance(w, 40)) write_return(w);
  out_cstr(&w->out, "}\n");
  if (!function->is_recursive) return;
  write_twin(w, function);
  function->cost *= w->self_calls < 2 ? MAX_RECURSION + 1 : 2 << MAX_RECURSION;
}

static Callee draw_callee(Writer *w) {
  Callee callee = {.number = w->callees.count + 1, .is_recursive = chance(w, 30)};
  callee.is_pure = chance(w, 45);
  callee.result = callee.is_pure || chance(w, 60) ? scalar_type(w) : NOTHING;
  callee.param_count = callee.is_recursive + below(w, MAX_PARAMS);
  for (uint32_t i = callee.is_recursive; i < callee.param_count; i++)
    callee.params[i] = w->features & WITH_MEMORY && chance(w, 25) ? INT_POINTER : scalar_type(w);
  return callee;
}

static const Callee main_function = {
    .params = {INT, INT, BOOL}, .result = NOTHING, .param_count = 3};

static void write_broad_program(Writer *w) {
  if (w->features & WITH_MEMORY && w->features & WITH_CALLS) out_cstr(&w->out, pointer_functions);
  for (uint32_t count = w->features & WITH_CALLS ? 1 + below(w, 4) : 0; count; count--) {
    Callee callee = draw_callee(w);
    write_function(w, &callee, 1 + below(w, chance(w, 50) ? 6 : 25));
    vec_push(w->arena, &w->callees, callee);
  }
  Callee main = main_function;
  write_function(w, &main, 10 + below(w, 70));
}

// Small functions, since a pass may take time that grows with the square of one.
static void write_episodes(Writer *w, uint32_t number) {
  Callee function = {number,
                     {INT, INT, BOOL, INT_POINTER, INT_POINTER},
                     NOTHING,
                     .param_count = w->features & WITH_MEMORY ? EPISODE_PARAMETERS : EPISODE_CELLS};
  begin_function(w, &function);
  for (uint32_t count = 2 + below(w, 3); count; count--) write_episode(w);
  out_cstr(&w->out, "}\n");
}

static void write_focused_program(Writer *w) {
  enum { FUNCTIONS = 7 };
  for (uint32_t number = 1; number <= FUNCTIONS; number++) write_episodes(w, number);
  Callee main = main_function;
  begin_function(w, &main);
  if (chance(w, 10)) write_looping_entry(w);
  write_calls_of_episodes(w, FUNCTIONS);
  for (uint32_t count = 2 + below(w, 3); count; count--) {
    write_focus(w, 6 + below(w, 24));
    if (chance(w, 15)) write_hazard(w);
  }
  out_cstr(&w->out, "}\n");
  write_helpers(w);
}

static void write_arithmetic_program(Writer *w) {
  VarType type = w->features & WITH_FLOAT ? FLOAT : INT;
  Callee laws = {.number = 1, .params = {type, type}, .result = NOTHING, .param_count = 2};
  begin_function(w, &laws);
  write_laws(w);
  out_cstr(&w->out, "}\n");
  Callee main = main_function;
  begin_function(w, &main);
  write_lookalikes(w);
  for (uint32_t count = 4; count; count--) write_foldable(w, type);
  write_calls_at_edges(w, &laws);
  out_cstr(&w->out, "}\n");
}

// The program has the features of `certain`, and draws among those of `possible`.
static Writer *writer_for(Arena *arena, uint64_t seed, unsigned possible, unsigned certain) {
  Writer *w = NEW(arena, Writer);
  *w = (Writer){.arena = arena, .out = out_to_memory(arena), .random = {seed}};
  w->features = possible & (certain | WITH_BITCASTS | WITH_EXACT_LITERALS);
  for (size_t i = 0; i < COUNT_OF(feature_table); i++)
    if (chance(w, feature_table[i].percent)) w->features |= possible & 1U << i;
  return w;
}

static RandomBril write_program(Writer *w, Statement *write_functions) {
  static const char *const numbers[] = {"0", "1", "2", "3", "5", "6", "-1", "-4", "17", "1000"};
  RandomBril program;
  program.arguments[0] = ONE_OF(w, numbers);
  program.arguments[1] = ONE_OF(w, numbers);
  program.arguments[2] = chance(w, 50) ? "true" : "false";
  out_printf(&w->out, "# ARGS: %s %s %s\n", program.arguments[0], program.arguments[1],
             program.arguments[2]);
  write_functions(w);
  program.text = out_text(&w->out);
  return program;
}

RandomBril random_bril(Arena *arena, uint64_t seed, unsigned features) {
  return write_program(writer_for(arena, seed, features, 0), write_broad_program);
}

// The styles take turns, so that any few seeds in a row have them all.
RandomBril aimed_bril(Arena *arena, uint64_t seed, unsigned features) {
  if (seed % 4 == 0) {
    Writer *w = writer_for(arena, seed, features, WITH_CHAR | WITH_SSA | WITH_SPECULATION);
    w->watching = 10 + below(w, 50);
    return write_program(w, write_broad_program);
  }
  features &= WITH_FLOAT | WITH_MEMORY | WITH_TANGLES | WITH_EXACT_LITERALS;
  if (seed % 8 == 2) features &= ~(unsigned)WITH_FLOAT; // every other one is about integers
  return write_program(writer_for(arena, seed, features, WITH_FLOAT | WITH_MEMORY),
                       seed % 4 == 2 ? write_arithmetic_program : write_focused_program);
}
