// Types spread from what is known, through the instructions' signatures, in both directions.
// An item is visited again only when one of its names has gained a type, until it is settled.
#include "format/bril/read/check.h"
#include "support/bitset.h"

typedef struct {
  uint32_t item, next;
} Mention;

typedef struct {
  Checker *checker;
  Arena *scratch;
  uint32_t *first_mention; // by name
  VEC(Mention) mentions;
  IdVec newly_typed;
  BitWord *settled; // by item
} Inference;

static TypeId type_of(const Inference *inference, NameId name) {
  return name != NONE ? inference->checker->meanings[name].type : NONE;
}

static void assign(Inference *inference, NameId name, TypeId type) {
  if (name == NONE || type == NONE || type == TYPE_VOID || type_of(inference, name) != NONE) return;
  inference->checker->meanings[name].type = type;
  vec_push(inference->scratch, &inference->newly_typed, name);
}

static bool is_generic(TypeId pattern) { return pattern == PATTERN_T || pattern == PATTERN_PTR_T; }

// What T must be if `name` matches `pattern`, or NONE.
static TypeId binding(const Inference *inference, NameId name, TypeId pattern) {
  TypeId type = is_generic(pattern) ? type_of(inference, name) : NONE;
  if (pattern == PATTERN_T || type == NONE || type == TYPE_ANY) return type;
  return bril_type_element(inference->checker->parser->types.table, type);
}

static TypeId instantiate(Inference *inference, TypeId pattern, TypeId bound) {
  if (!is_generic(pattern)) return pattern;
  if (pattern == PATTERN_T || bound == NONE) return bound;
  TypeMaker *types = &inference->checker->parser->types;
  uint32_t depth = 0;
  for (TypeId inner = bound; (inner = bril_type_element(types->table, inner)) != NONE;) depth++;
  return depth < DEEPEST_TYPE ? bril_type_pointer(types, bound) : NONE;
}

// Being used as `any` says nothing about a variable.
static void assign_arg(Inference *inference, NameId name, TypeId type) {
  if (type != TYPE_ANY) assign(inference, name, type);
}

static void visit_call(Inference *inference, const Item *item, const NameId *args) {
  const Definition *callee = checker_callee(inference->checker, item);
  for (uint32_t i = 0; callee && i < MIN(item->arg_count, callee->signature.params.count); i++)
    assign_arg(inference, args[i], callee->signature.params.at[i].type);
}

static void visit(Inference *inference, uint32_t index) {
  if (bitset_has(inference->settled, index)) return;
  const Body *body = inference->checker->body;
  const Item *item = &body->items.at[index];
  const Operation *operation = &bril_operations[item->op];
  const NameId *args = item_args(body, item);
  if (item->op == BRIL_CALL) visit_call(inference, item, args);
  if (item->op == BRIL_RET && item->arg_count)
    assign_arg(inference, args[0], inference->checker->definition->signature.result);
  TypeId bound = NONE;
  for (uint32_t i = 0; i < item->arg_count && bound == NONE; i++)
    bound = binding(inference, args[i], operation->args[i > 0]);
  if (bound == NONE) bound = binding(inference, item->dest, operation->result);
  assign(inference, item->dest, instantiate(inference, operation->result, bound));
  for (uint32_t i = 0; i < item->arg_count; i++)
    assign_arg(inference, args[i], instantiate(inference, operation->args[i > 0], bound));
  if (bound != NONE || !is_generic(operation->args[0])) bitset_add(inference->settled, index);
}

static void spread(Inference *inference) {
  while (inference->newly_typed.count) {
    uint32_t mention = inference->first_mention[vec_pop(&inference->newly_typed)];
    for (; mention != NONE; mention = inference->mentions.at[mention].next)
      visit(inference, inference->mentions.at[mention].item);
  }
}

static void note_mention(Inference *inference, NameId name, uint32_t item) {
  if (name == NONE || type_of(inference, name) != NONE) return;
  vec_push(inference->scratch, &inference->mentions,
           (Mention){item, inference->first_mention[name]});
  inference->first_mention[name] = inference->mentions.count - 1;
}

// The result type that an item has whatever its arguments are. An integer literal has none yet: it
// makes a float if it is used as one.
static TypeId own_type(const Checker *checker, const Item *item) {
  if (item->op == BRIL_CONST) {
    TypeId type = literal_type(item_literal(checker->body, item));
    return type != TYPE_I64 ? type : NONE;
  }
  if (item->op == BRIL_CALL) {
    const Definition *callee = checker_callee(checker, item);
    return callee ? callee->signature.result : NONE;
  }
  return is_generic(bril_operations[item->op].result) ? NONE : bril_operations[item->op].result;
}

void infer_types(Checker *checker) {
  Body *body = checker->body;
  Arena *scratch = checker->parser->scratch;
  ArenaMark mark = arena_mark(scratch);
  Inference inference = {checker, scratch, NEW_IDS(scratch, body->names.count),
                         .settled = bitset_new(scratch, body->items.count)};
  FOR_EACH(const Item, item, body->items) assign(&inference, item->dest, own_type(checker, item));
  inference.newly_typed.count = 0;
  for (uint32_t index = 0; index < body->items.count; index++) {
    const Item *item = &body->items.at[index];
    visit(&inference, index);
    if (bitset_has(inference.settled, index)) continue;
    note_mention(&inference, item->dest, index);
    for (uint32_t i = 0; i < item->arg_count; i++)
      note_mention(&inference, item_args(body, item)[i], index);
  }
  spread(&inference);
  FOR_EACH(const Item, item, body->items)
    if (item->op == BRIL_CONST) assign(&inference, item->dest, TYPE_I64);
  spread(&inference);
  FOR_EACH(Item, item, body->items)
    if (item->type == NONE && item->op != BRIL_LABEL) item->type = type_of(&inference, item->dest);
  arena_release(scratch, mark);
}
