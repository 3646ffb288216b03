// Code about very few variables, cells and expressions. In a broad program two instructions seldom
// compute the same thing, and more seldom still does a third come between them that makes a
// difference. Here that is the rule, in straight code and across branches and loops.
#include "testing/generate/writer.h"
#include <stdio.h>

enum { MOST_VARIABLES = 4, MOST_POINTERS = 3, MOST_FORMULAS = 3, CELLS = 2, HELPER_COST = 12 };

struct Focus {
  VarType type; // of the variables and cells
  Var *variables[MOST_VARIABLES], *pointers[MOST_POINTERS];
  char formulas[MOST_FORMULAS][64]; // right-hand sides
  uint32_t variable_count, pointer_count, formula_count;
  uint32_t kinds; // a bit for each row of `steps` that is in use
  uint32_t serial;
};

static Var *variable(Writer *w) { return w->focus->variables[below(w, w->focus->variable_count)]; }
static Var *pointer(Writer *w) { return w->focus->pointers[below(w, w->focus->pointer_count)]; }
static const char *formula(Writer *w) {
  return w->focus->formulas[below(w, w->focus->formula_count)];
}
static const char *addition(const Writer *w) { return w->focus->type == INT ? "add" : "fadd"; }

// Mostly a number that nothing else has, so that a mix-up shows.
static void assign_constant(Writer *w, const Var *dest) {
  uint32_t number = chance(w, 25) ? below(w, 3) : (w->focus->serial += 3);
  assign(w, dest, dest->type == INT ? "const %u" : "const %u.1", number);
}

static void step_constant(Writer *w) { assign_constant(w, variable(w)); }

static void step_formula(Writer *w) {
  const Var *dest = variable(w);
  assign(w, dest, "%s", formula(w));
}

static void step_copy(Writer *w) {
  const Var *dest = variable(w);
  assign(w, dest, "id %s", variable(w)->name);
}

static void step_print(Writer *w) { put(w, "print %s", variable(w)->name); }

// Through a variable that is assigned nowhere else.
static void step_accumulate(Writer *w) {
  Var term = unique(w, w->focus->type);
  assign(w, &term, "%s", formula(w));
  if (chance(w, 40)) write_focused(w);
  const Var *total = variable(w);
  if (chance(w, 50))
    put(w, "print %s", term.name);
  else
    assign(w, total, "%s %s %s", addition(w), total->name, term.name);
}

static void step_update(Writer *w) {
  const Var *dest = variable(w);
  assign(w, dest, "%s %s %s", addition(w), dest->name, variable(w)->name);
}

// A swap; or a copy that outlives a change of its source.
static void step_save(Writer *w) {
  const Var *first = variable(w), *second = variable(w), *saved = copy_of(w, first);
  if (chance(w, 60))
    assign(w, first, "id %s", second->name);
  else
    assign(w, first, "%s", formula(w));
  assign(w, second, "id %s", saved->name);
}

// A value takes several iterations of a loop to get from one end to the other.
static void step_shift(Writer *w) {
  Var *const *variables = w->focus->variables;
  for (uint32_t i = 1; i < w->focus->variable_count; i++)
    assign(w, variables[i - 1], "id %s", variables[i]->name);
  assign_constant(w, variables[w->focus->variable_count - 1]);
}

static void step_store(Writer *w) {
  Var *value = chance(w, 50) ? variable(w) : NULL;
  if (!value) assign_constant(w, value = declare(w, w->focus->type));
  put(w, "store %s %s", pointer(w)->name, value->name);
}

static void step_load(Writer *w) {
  const Var *dest = variable(w);
  assign(w, dest, "load %s", pointer(w)->name);
  if (chance(w, 60)) put(w, "print %s", dest->name);
}

static void step_repoint(Writer *w) {
  const Var *dest = pointer(w);
  assign(w, dest, "id %s", pointer(w)->name);
}

static void spell_call(Writer *w, char *text, size_t size) {
  static const Helper of_numbers[] = {HELPER_SHOW, HELPER_RELAY, HELPER_GAP, HELPER_TURN};
  static const Helper of_cells[] = {HELPER_BUMP, HELPER_PEEK, HELPER_CLASH, HELPER_NUDGE};
  bool uses_cells = w->focus->pointer_count && chance(w, 70);
  Helper helper = uses_cells ? ONE_OF(w, of_cells) : ONE_OF(w, of_numbers);
  const Var *first = uses_cells ? pointer(w) : variable(w);
  const Var *second = uses_cells ? pointer(w) : variable(w);
  bool takes_two = helper == HELPER_GAP || helper == HELPER_TURN || helper == HELPER_CLASH;
  snprintf(text, size, "call %s %s%s%s", use_helper(w, helper), first->name, takes_two ? " " : "",
           takes_two ? second->name : "");
}

static void step_call(Writer *w) {
  if (w->focus->type != INT) return;
  char call[64];
  spell_call(w, call, sizeof call);
  w->function->cost += HELPER_COST * w->repeats;
  Var unused = unique(w, INT);
  if (chance(w, 20))
    put(w, "call %s %s", use_helper(w, HELPER_REPORT), variable(w)->name);
  else
    assign(w, chance(w, 50) ? variable(w) : &unused, "%s", call);
}

static void load_and_print(Writer *w, const Var *cell) {
  Var loaded = unique(w, w->focus->type);
  assign(w, &loaded, "load %s", cell->name);
  put(w, "print %s", loaded.name);
}

static void access_cell(Writer *w, const Var *cell, bool stores) {
  if (!stores) {
    load_and_print(w, cell);
    return;
  }
  Var stored = unique(w, w->focus->type);
  assign_constant(w, &stored);
  put(w, "store %s %s", cell->name, stored.name);
}

static void disturb_cell(Writer *w, const Var *cell) {
  static const Helper with_results[] = {HELPER_BUMP, HELPER_NUDGE, HELPER_PEEK, HELPER_PEEK};
  if (w->focus->type != INT || chance(w, 50)) {
    access_cell(w, cell, chance(w, 60));
  } else if (chance(w, 25)) {
    put(w, "call %s %s", use_helper(w, HELPER_WIPE), cell->name);
  } else {
    Var result = unique(w, INT);
    assign(w, &result, "call %s %s", use_helper(w, ONE_OF(w, with_results)), cell->name);
    put(w, "print %s", result.name);
  }
}

// Two accesses through one pointer, and between them one that may be to the same cell.
static void step_sandwich(Writer *w) {
  const Var *cell = pointer(w), *other = pointer(w);
  access_cell(w, cell, chance(w, 50));
  uint32_t scope = w->scope.count, end = chance(w, 20) ? begin_if(w, condition(w)) : NONE;
  disturb_cell(w, other);
  if (end != NONE) place_label(w, end);
  w->scope.count = scope;
  access_cell(w, cell, chance(w, 40));
}

static void step_label(Writer *w) {
  uint32_t label = new_label(w);
  if (chance(w, 50)) put(w, "jmp .l%u", label);
  place_label(w, label);
}

static const struct {
  void (*write)(Writer *w);
  uint32_t weight;
  bool needs_cells;
} steps[] = {
    {step_print, 8, false},      {step_formula, 10, false}, {step_constant, 6, false},
    {step_copy, 6, false},       {step_update, 4, false},   {step_save, 4, false},
    {step_accumulate, 6, false}, {step_shift, 2, false},    {step_call, 5, false},
    {step_label, 1, false},      {step_store, 10, true},    {step_load, 10, true},
    {step_repoint, 2, true},     {step_sandwich, 10, true},
};

void write_focused(Writer *w) {
  enum { MOST_WEIGHT = 10 };
  uint32_t choice;
  do choice = below(w, COUNT_OF(steps));
  while (below(w, MOST_WEIGHT) >= steps[choice].weight || !(w->focus->kinds >> choice & 1));
  steps[choice].write(w);
}

// The later ones are often the first with its operands turned round, or with another operation.
static void draw_formulas(Writer *w) {
  static const char *const ops[][4] = {
      [INT] = {"add", "sub", "mul", "sub"}, [FLOAT] = {"fadd", "fsub", "fmul", "fdiv"}};
  Focus *focus = w->focus;
  const Var *left = variable(w), *right = variable(w);
  const char *op = ONE_OF(w, ops[focus->type]);
  focus->formula_count = 1 + below(w, MOST_FORMULAS);
  for (uint32_t i = 0; i < focus->formula_count; i++) {
    char *text = focus->formulas[i];
    if (focus->pointer_count && chance(w, 35))
      snprintf(text, sizeof *focus->formulas, "load %s", pointer(w)->name);
    else if (focus->type == INT && chance(w, 15))
      spell_call(w, text, sizeof *focus->formulas);
    else
      snprintf(text, sizeof *focus->formulas, "%s %s %s", op, left->name, right->name);
    switch (below(w, 3)) {
    case 0: SWAP(const Var *, left, right); break;
    case 1: op = ONE_OF(w, ops[focus->type]); break;
    default: right = variable(w);
    }
  }
}

Var *derive_pointer(Writer *w, const Var *base, const Var *other) {
  Var *derived = declare(w, base->type);
  switch (below(w, base->type == INT_POINTER ? 6 : 4)) {
  case 0: assign(w, derived, "id %s", base->name); break;
  case 1: assign(w, derived, "ptradd %s %s", base->name, bounded(w, CELLS)->name); break;
  case 2: {
    const Var *beyond = binary(w, base->type, "ptradd", base, integer(w, 1));
    assign(w, derived, "ptradd %s %s", beyond->name, integer(w, -1)->name);
    break;
  }
  case 3: {
    assign(w, derived, "id %s", other->name);
    uint32_t scope = w->scope.count, end = begin_if(w, condition(w));
    assign(w, derived, "id %s", base->name);
    place_label(w, end);
    w->scope.count = scope;
    break;
  }
  case 4: assign(w, derived, "call %s %s", use_helper(w, HELPER_SAME), base->name); break;
  default: {
    Var box = unique(w, POINTER_POINTER);
    assign(w, &box, "alloc %s", integer(w, 1)->name);
    put(w, "store %s %s", box.name, base->name);
    assign(w, derived, "load %s", box.name);
    put(w, "free %s", box.name);
  }
  }
  return derived;
}

static void make_cells(Writer *w) {
  Focus *focus = w->focus;
  const Var *size = integer(w, CELLS), *one = integer(w, 1);
  Var *owners[2] = {0};
  for (uint32_t i = 0, count = 1 + below(w, 2); i < count; i++) {
    Var *owner = owners[i] = declare(w, focus->type == INT ? INT_POINTER : FLOAT_POINTER);
    assign(w, owner, "alloc %s", size->name);
    vec_push(w->arena, &w->allocations, owner);
    put(w, "store %s %s", owner->name, focus->variables[i]->name);
    const Var *next = binary(w, owner->type, "ptradd", owner, one);
    put(w, "store %s %s", next->name, focus->variables[1 - i]->name);
  }
  const Var *other = owners[1] ? owners[1] : owners[0];
  focus->pointer_count = 2 + below(w, MOST_POINTERS - 1);
  focus->pointers[0] = chance(w, 60) ? owners[0] : derive_pointer(w, owners[0], other);
  for (uint32_t i = 1; i < focus->pointer_count; i++)
    focus->pointers[i] = derive_pointer(w, chance(w, 70) ? owners[0] : other, other);
  // What is to be freed stays as it is.
  if (focus->pointers[0] == owners[0]) w->allocations.at[0] = copy_of(w, owners[0]);
}

void write_focus(Writer *w, uint32_t statement_count) {
  Focus focus = {.type = w->features & WITH_FLOAT && chance(w, 15) ? FLOAT : INT, .serial = 2};
  uint32_t scope = w->scope.count;
  w->focus = &focus;
  focus.variable_count = 2 + below(w, MOST_VARIABLES - 1);
  for (uint32_t i = 0; i < focus.variable_count; i++) {
    // The first two of main's variables are its integer parameters.
    if (focus.type == INT && i < 2 && chance(w, 50))
      focus.variables[i] = w->scope.at[i];
    else
      assign_constant(w, focus.variables[i] = declare(w, focus.type));
  }
  if (w->features & WITH_MEMORY && chance(w, 40)) make_cells(w);
  draw_formulas(w);
  for (uint32_t i = 0; i < COUNT_OF(steps); i++)
    if (steps[i].needs_cells ? focus.pointer_count : !i || chance(w, 70)) focus.kinds |= 1U << i;
  w->nesting = chance(w, 25) ? 0 : 10 + below(w, 25);
  for (w->statements_left = statement_count; w->statements_left;) write_statements(w);
  for (uint32_t i = 0; i < focus.variable_count; i++)
    if (chance(w, 75)) put(w, "print %s", focus.variables[i]->name);
  if (focus.pointer_count) step_load(w);
  write_frees(w, 0);
  w->allocations.count = 0;
  w->scope.count = scope;
  w->focus = NULL;
}
