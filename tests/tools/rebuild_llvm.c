// rebuild_llvm [--fresh] [--optimize] FILE: makes a module's code again with the public builder
// alone, writes the result, and says how many functions it made. Phis become variables.
//
// With --fresh all of it goes into a new module. Otherwise each function that a builder can express
// gets a twin in the same module, and is edited to do nothing but call that.
#include "format/llvm/built.h"
#include "ir/data.h"
#include "ir/debug_info.h"
#include <sluice/sluice.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  Module *from, *to;
  Arena *arena;
  sl_symbol *symbols;
  const Function *fn;
  sl_builder *b;
  sl_value *values, *incoming; // by ValueId; the latter is what a phi's predecessors assign
  sl_block *blocks;
} Rebuilder;

static bool print(void *file, const char *bytes, size_t size) {
  return fwrite(bytes, 1, size, file) == size;
}

static void check(const Rebuilder *r, sl_status status) {
  if (status != SL_OK) trap_raise(r->from->context, status);
}

static const char *text_of(const Rebuilder *r, Str text) {
  return arena_copy_str(r->arena, text).at;
}

static sl_type type_for(const Rebuilder *r, sl_type type) {
  sl_type_info info = sl_type_describe(r->from, type);
  if (r->from == r->to || info.kind == SL_KIND_FLOAT || type == SL_TYPE_VOID) return type;
  sl_type made = SL_TYPE_PTR,
          *members = NEW_ARRAY(r->arena, sl_type, info.members ? info.count : 0);
  for (uint64_t i = 0; info.members && i < info.count; i++)
    members[i] = type_for(r, info.members[i]);
  if (info.kind == SL_KIND_INTEGER) check(r, sl_type_integer(r->to, info.bits, &made));
  if (info.kind == SL_KIND_ARRAY)
    check(r, sl_type_array(r->to, type_for(r, info.element), info.count, &made));
  if (info.kind == SL_KIND_VECTOR)
    check(r, sl_type_vector(r->to, type_for(r, info.element), (uint32_t)info.count, &made));
  if (info.kind == SL_KIND_STRUCT)
    check(r, sl_type_struct(r->to, members, info.count, info.alignment == 1, &made));
  if (info.kind == SL_KIND_FUNCTION)
    check(r, sl_type_function(r->to, type_for(r, info.element), members, info.count, info.variadic,
                              &made));
  return made;
}

static sl_value pointing_to(const Rebuilder *r, sl_type pointee, sl_value address) {
  sl_type pointer;
  check(r, sl_type_pointer(r->to, pointee, &pointer));
  return sl_build_convert(r->b, address, pointer, false);
}

static bool is_address(const Rebuilder *r, ValueId id, SymbolId *symbol, int64_t *offset) {
  return r->from->language->literal_address(r->fn, r->arena, id, symbol, offset);
}

static bool is_plain_data(const Rebuilder *r, ValueId id, Data *data) {
  return value_type(r->fn, id)->kind != KIND_FLOAT &&
         r->from->language->literal_data(r->fn, r->arena, id, data) && !data->relocations.count;
}

// A vector, an aggregate or a wide integer comes from a constant in memory.
static sl_value load_data(const Rebuilder *r, sl_type type, const Data *data) {
  char name[32];
  sl_symbol global;
  snprintf(name, sizeof name, "constant %u", sl_symbol_limit(r->to));
  check(r, sl_global_new(r->to, name, type, SL_GLOBAL_CONSTANT, &global));
  check(r, sl_global_set_bytes(r->to, global, 0, data->bytes, data->stored));
  return sl_build_load(r->b, type, sl_build_address(r->b, global));
}

static sl_value value_for(const Rebuilder *r, ValueId id) {
  const Value *value = value_at(r->fn, id);
  if (value_is_local(r->fn, id)) return r->values[id];
  sl_type type = type_for(r, value->type);
  if (value_is_undefined(r->fn, id)) return sl_build_undefined(r->b, type);
  if (value->kind == VALUE_SYMBOL) return sl_build_address(r->b, r->symbols[value->symbol]);
  int64_t number;
  double real;
  if (sl_value_as_integer(r->fn, id, &number)) return sl_build_integer(r->b, type, number);
  if (sl_value_as_float(r->fn, id, &real)) return sl_build_float(r->b, type, real);
  SymbolId symbol;
  Data data = {0};
  if (value->kind == VALUE_CONSTANT || value->flags & VALUE_ALL_ZEROS)
    return sl_build_zero(r->b, type);
  if (!is_address(r, id, &symbol, &number) && is_plain_data(r, id, &data))
    return load_data(r, type, &data);
  sl_value base = pointing_to(r, SL_TYPE_I8, sl_build_address(r->b, r->symbols[symbol]));
  sl_value offset = sl_build_integer(r->b, SL_TYPE_I64, number);
  return sl_build_convert(r->b, sl_build_element(r->b, SL_TYPE_I8, base, offset), type, false);
}

static bool is_left_out(const Function *fn, const Inst *inst) {
  return inst_is(inst, TRAIT_DEBUG) || inst_intrinsic(fn, inst) == INTRINSIC_LIFETIME;
}

// A twin can call the module's own functions only as a builder would.
static bool call_is_expressible(const Rebuilder *r, const Inst *call) {
  if (call->detail & (CALL_MUST_TAIL | CALL_HAS_BUNDLES)) return false;
  if (r->from != r->to) return true;
  CallSignature signature = call_signature(r->fn, r->arena, call);
  for (uint32_t i = 0; i < signature.count; i++) {
    Passing passing = signature.params[i];
    if (!inst_callee(r->fn, call) &&
        (passing.is_result || (passing.extension && passing.type != TYPE_BOOL)))
      return false;
  }
  return !(call->detail & CALL_BY_VALUE);
}

static bool is_expressible(const Rebuilder *r, InstId id) {
  const Inst *inst = inst_at(r->fn, id);
  if (inst->block == NONE || is_left_out(r->fn, inst)) return true;
  FOR_ARGS(arg, inst) {
    const Value *value = value_at(r->fn, *arg);
    if (value->kind == VALUE_LITERAL && !(value->flags & VALUE_ALL_ZEROS) &&
        !is_address(r, *arg, &(SymbolId){0}, &(int64_t){0}) && !is_plain_data(r, *arg, &(Data){0}))
      return false;
  }
  switch (inst->op) {
  case OP_CALL: return call_is_expressible(r, inst);
  case OP_LOAD:
  case OP_STORE: return !llvm_is_atomic(inst);
  case OP_SHUFFLEVECTOR: return true;
  case OP_EXTRACTVALUE: return inst->arg_count == 2;
  case OP_INSERTVALUE: return inst->arg_count == 3;
  case OP_EXTRACTELEMENT:
  case OP_INSERTELEMENT: return value_is_constant(r->fn, inst_arg(inst, inst->arg_count - 1));
  default: return sl_inst_op(r->fn, id) != SL_OP_OTHER && inst->op != OP_INVOKE;
  }
}

static sl_value build_address(const Rebuilder *r, const Inst *inst, const sl_value *operands) {
  sl_type type = type_for(r, inst->detail);
  sl_value address =
      inst->arg_count > 1 ? sl_build_element(r->b, type, operands[0], operands[1]) : operands[0];
  for (uint32_t i = 2; i < inst->arg_count; i++) {
    sl_type_info info = sl_type_describe(r->to, type);
    if (info.kind == SL_KIND_STRUCT) {
      uint32_t field = (uint32_t)value_at(r->fn, inst_arg(inst, i))->bits;
      address = sl_build_field(r->b, type, address, field);
      type = info.members[field];
    } else {
      type = info.element;
      address = sl_build_element(r->b, type, pointing_to(r, type, address), operands[i]);
    }
  }
  return address;
}

static sl_value build_shuffle(const Rebuilder *r, const Inst *inst, sl_type type,
                              const sl_value *operands) {
  Data mask = {0};
  if (value_at(r->fn, inst_arg(inst, 2))->kind == VALUE_LITERAL)
    is_plain_data(r, inst_arg(inst, 2), &mask);
  uint32_t lanes = (uint32_t)value_type(r->fn, inst_arg(inst, 0))->count;
  sl_value result = sl_build_undefined(r->b, type);
  for (uint32_t i = 0; i < sl_type_describe(r->to, type).count; i++) {
    uint32_t lane = (uint32_t)data_load(r->from, &mask, i * sizeof lane, TYPE_I32);
    result = sl_build_insert(r->b, result, i,
                             sl_build_extract(r->b, operands[lane >= lanes], lane % lanes));
  }
  return result;
}

static sl_value build_call(const Rebuilder *r, const Inst *inst, const sl_value *operands) {
  CallSignature signature = call_signature(r->fn, r->arena, inst);
  sl_type *types = NEW_ARRAY(r->arena, sl_type, signature.fixed), type;
  for (uint32_t i = 0; i < signature.fixed; i++) types[i] = type_for(r, signature.params[i].type);
  check(r, sl_type_function(r->to, type_for(r, signature.result.type), types, signature.fixed,
                            signature.is_variadic, &type));
  sl_symbol callee =
      inst_callee(r->fn, inst) ? r->symbols[value_at(r->fn, inst_arg(inst, 0))->symbol] : SL_NONE;
  if (sl_symbol_type(r->to, callee) == type)
    return sl_build_call_symbol(r->b, callee, operands + 1, inst->arg_count - 1);
  return sl_build_call_indirect(r->b, type, value_for(r, inst_arg(inst, 0)), operands + 1,
                                inst->arg_count - 1);
}

static void build_terminator(const Rebuilder *r, const Inst *inst, const sl_value *operands) {
  EdgeList edges = block_at(r->fn, inst->block)->succs;
  sl_case *cases = NEW_ZEROED(r->arena, sl_case, edges.count);
  for (uint32_t i = 0; i < edges.count; i++) {
    cases[i].target = r->blocks[edges.at[i].block];
    if (inst->op == OP_SWITCH) sl_value_as_integer(r->fn, inst_arg(inst, i), &cases[i].value);
    FOR_PHIS(phi, r->fn, edges.at[i].block)
      sl_build_assign(r->b, r->incoming[inst_at(r->fn, phi)->dest],
                      value_for(r, inst_arg(inst_at(r->fn, phi), edges.at[i].index)));
  }
  switch (inst->op) {
  case OP_JUMP: sl_build_jump(r->b, cases[0].target); break;
  case OP_BRANCH: sl_build_branch(r->b, operands[0], cases[0].target, cases[1].target); break;
  case OP_SWITCH:
    sl_build_switch(r->b, operands[0], cases[0].target, cases + 1, edges.count - 1);
    break;
  case OP_RET: sl_build_return(r->b, inst->arg_count ? operands[0] : SL_NONE); break;
  default: sl_build_unreachable(r->b);
  }
}

static sl_value build_operation(const Rebuilder *r, InstId id, const sl_value *operands) {
  const Inst *inst = inst_at(r->fn, id);
  sl_type type = inst->dest != NONE ? type_for(r, value_at(r->fn, inst->dest)->type) : SL_TYPE_VOID;
  uint32_t last = (uint32_t)value_at(r->fn, inst_arg(inst, inst->arg_count - 1))->bits;
  sl_value result = SL_NONE;
  switch (inst->op) {
  case OP_ICMP:
  case OP_FCMP:
    return sl_build_compare(r->b, sl_inst_outcomes(r->fn, id), operands[0], operands[1]);
  case OP_ALLOCA: return sl_build_slots(r->b, type_for(r, inst->detail), operands[0], last, NULL);
  case OP_GEP: return build_address(r, inst, operands);
  case OP_SHUFFLEVECTOR: return build_shuffle(r, inst, type, operands);
  case OP_CALL: return build_call(r, inst, operands);
  case OP_EXTRACTVALUE:
  case OP_EXTRACTELEMENT: return sl_build_extract(r->b, operands[0], last);
  case OP_INSERTVALUE:
  case OP_INSERTELEMENT: return sl_build_insert(r->b, operands[0], last, operands[1]);
  case OP_LOAD:
  case OP_STORE:
    if (inst->op == OP_LOAD) result = sl_build_load(r->b, type, operands[0]);
    if (inst->op == OP_STORE) sl_build_store(r->b, operands[0], operands[1]);
    sl_build_access(r->b, inst->detail, inst->effects & EFFECT_ORDERED);
    return result;
  default:
    result = sl_build(r->b, sl_inst_op(r->fn, id), type, NULL, operands, inst->arg_count);
    bool cannot_wrap = inst->flags & FLAG_NSW && !inst_is(inst, TRAIT_CAST);
    return cannot_wrap ? sl_build_promise(r->b, result, SL_NO_SIGNED_WRAP) : result;
  }
}

static void set_line(const Rebuilder *r, SourcePosition position) {
  if (!position.line) return;
  sl_build_line(r->b, text_of(r, position_file(r->arena, r->from, position).name), position.line,
                position.column);
}

static void build_inst(const Rebuilder *r, InstId id) {
  const Inst *inst = inst_at(r->fn, id);
  if (is_left_out(r->fn, inst)) return;
  set_line(r, inst_position(r->fn, id));
  if (inst->op == OP_PHI) {
    r->values[inst->dest] = sl_build_unary(r->b, SL_OP_COPY, r->incoming[inst->dest]);
    return;
  }
  sl_value *operands = NEW_ARRAY(r->arena, sl_value, inst->arg_count);
  for (uint32_t i = inst->op == OP_CALL; i < inst->arg_count; i++)
    operands[i] = value_for(r, inst_arg(inst, i));
  if (inst_is(inst, TRAIT_TERMINATOR)) {
    build_terminator(r, inst, operands);
    return;
  }
  sl_value result = build_operation(r, id, operands);
  if (inst->dest != NONE) r->values[inst->dest] = result;
}

// In a new module, the callee makes the copy of an argument that is passed by value.
static sl_value take_parameter(const Rebuilder *r, uint32_t index) {
  sl_value given = sl_parameter_at(r->b->function, index);
  ByValue copied =
      r->fn->by_value && r->from != r->to ? r->fn->by_value[index] : (ByValue){NONE, 0};
  if (copied.type == NONE) return given;
  sl_type type = type_for(r, copied.type);
  sl_value slot =
      sl_build_slots(r->b, type, sl_build_integer(r->b, SL_TYPE_I32, 1), copied.alignment, "copy");
  sl_value size = sl_build_integer(r->b, SL_TYPE_I32, (int64_t)sl_type_describe(r->to, type).size);
  sl_build_intrinsic(r->b, "memcpy", (sl_value[]){slot, given, size}, 3);
  return slot;
}

// Each block is built after one of its predecessors, and so after its dominators.
static void build_body(Rebuilder *r, sl_symbol symbol) {
  const Function *fn = r->fn;
  sl_function *twin;
  check(r, sl_function_define(r->to, symbol, NULL, &twin));
  *r->b = sl_builder_at_end(twin, sl_block_first(twin));
  set_line(r, function_position(fn));
  r->values = NEW_IDS(r->arena, fn->values.count);
  r->incoming = NEW_IDS(r->arena, fn->values.count);
  r->blocks = NEW_IDS(r->arena, fn->blocks.count);
  for (uint32_t i = 0; i < fn->params.count; i++)
    r->values[fn->params.at[i]] = take_parameter(r, i);
  r->blocks[fn->entry] = r->b->block;
  IdVec pending = {0};
  for (vec_push(r->arena, &pending, fn->entry); pending.count;) {
    BlockId block = vec_pop(&pending);
    FOR_EACH(const Edge, edge, block_at(fn, block)->succs) {
      if (r->blocks[edge->block] != NONE) continue;
      r->blocks[edge->block] = sl_build_block(r->b, "a block");
      vec_push(r->arena, &pending, edge->block);
      FOR_PHIS(phi, fn, edge->block) {
        ValueId dest = inst_at(fn, phi)->dest;
        r->incoming[dest] = sl_build_variable(r->b, type_for(r, value_at(fn, dest)->type), "v");
      }
    }
    r->b->block = r->blocks[block];
    FOR_INSTS(id, fn, block) build_inst(r, id);
  }
  check(r, r->b->status);
}

static void forward_to(const Rebuilder *r, Function *fn, sl_symbol twin) {
  sl_block entry = sl_block_first(fn);
  while (sl_inst_last(fn, entry) != SL_NONE) check(r, sl_inst_remove(fn, sl_inst_last(fn, entry)));
  sl_builder b = sl_builder_at_end(fn, entry);
  sl_build_return(&b, sl_build_call_symbol(&b, twin, fn->params.at, fn->params.count));
  check(r, b.status);
  check(r, sl_remove_unreachable(fn, NULL));
}

static bool rebuild_function(Rebuilder *r, Function *fn) {
  const Symbol *symbol = symbol_at(r->from, fn->symbol);
  r->fn = fn;
  for (InstId id = 0; id < fn->insts.count; id++)
    if (!is_expressible(r, id)) return false;
  sl_symbol twin = r->symbols[fn->symbol];
  if (r->from == r->to) {
    if (fn->flags & (FUNCTION_SPECIAL_CALLS | FUNCTION_UNTOUCHABLE)) return false;
    Out name = out_to_memory(r->arena);
    out_printf(&name, "twin of %.*s", STR_ARGS(symbol->name));
    check(r, sl_function_declare(r->to, text_of(r, out_text(&name)), symbol->signature, &twin));
    check(r, sl_symbol_set_linkage(r->to, twin, SL_LINK_INTERNAL));
  }
  build_body(r, twin);
  if (r->from == r->to) forward_to(r, fn, twin);
  return true;
}

static sl_symbol declare_again(const Rebuilder *r, const Symbol *symbol) {
  sl_symbol made;
  const char *name = text_of(r, symbol->name);
  unsigned flags = (symbol->flags & SYMBOL_READ_ONLY ? SL_GLOBAL_CONSTANT : 0) |
                   (symbol->flags & SYMBOL_THREAD_LOCAL ? SL_GLOBAL_THREAD_LOCAL : 0) |
                   (symbol->row->initialiser ? 0 : SL_GLOBAL_DECLARED);
  if (symbol->flags & SYMBOL_FUNCTION)
    check(r, sl_function_declare(r->to, name, type_for(r, symbol->signature), &made));
  else
    check(r, sl_global_new(r->to, name, type_for(r, symbol->type), flags, &made));
  if (symbol->row->alignment && symbol->row->initialiser)
    check(r, sl_global_set_alignment(r->to, made, symbol->row->alignment));
  if (symbol->flags & SYMBOL_DISCARDABLE)
    check(r, sl_symbol_set_linkage(r->to, made, SL_LINK_INTERNAL));
  return made;
}

static void rebuild_symbols(Rebuilder *r) {
  uint32_t count = r->from->symbols.count;
  r->symbols = NEW_IDS(r->arena, count);
  for (SymbolId id = 0; id < count; id++) {
    const Symbol *symbol = symbol_at(r->from, id);
    if (r->from == r->to)
      r->symbols[id] = id;
    else if (symbol->intrinsic != INTRINSIC_LIFETIME)
      r->symbols[id] = declare_again(r, symbol);
  }
  for (SymbolId id = 0; id < count && r->from != r->to; id++) {
    const Data *data = symbol_at(r->from, id)->row->initialiser;
    if (!data) continue;
    check(r, sl_global_set_bytes(r->to, r->symbols[id], 0, data->bytes, data->stored));
    FOR_EACH(const Relocation, address, data->relocations)
      check(r, sl_global_set_address(r->to, r->symbols[id], address->offset,
                                     r->symbols[address->symbol], address->addend));
  }
}

static void rebuild(Rebuilder *r, bool is_fresh, bool optimizes) {
  module_describe(r->from);
  r->to = r->from;
  if (is_fresh)
    check(r, sl_module_new_typed(r->from->context, text_of(r, r->from->object.triple), &r->to));
  rebuild_symbols(r);
  uint32_t count = r->from->functions.count, made = 0;
  for (uint32_t i = 0; i < count; i++) made += rebuild_function(r, r->from->functions.at[i]);
  fprintf(stderr, "rebuilt %u of %u functions\n", made, count);
  if (optimizes) check(r, sl_optimize(r->to, &(sl_pass_options){.ignore_optnone = true}));
  check(r, sl_module_write(r->to, SL_FORMAT_AUTO, (sl_sink){print, stdout}));
}

int main(int argc, char **argv) {
  static Rebuilder r;
  static sl_builder builder;
  static bool is_fresh, optimizes;
  for (int i = 1; i < argc; i++) {
    is_fresh |= strcmp(argv[i], "--fresh") == 0;
    optimizes |= strcmp(argv[i], "--optimize") == 0;
  }
  if (argc != 2 + is_fresh + optimizes) {
    fputs("usage: rebuild_llvm [--fresh] [--optimize] FILE\n", stderr);
    return EXIT_FAILURE;
  }
  sl_context *context = sl_context_new(NULL);
  sl_status status = sl_module_read_file(context, argv[argc - 1], NULL, &r.from);
  if (status == SL_OK) {
    Trap trap;
    r.arena = &trap.scratch;
    r.b = &builder;
    if (TRAP_SET(context, &trap)) rebuild(&r, is_fresh, optimizes);
    status = trap_clear(&trap);
    r.arena = NULL;
  }
  sl_diagnostics_write(context, (sl_sink){print, stderr}, false);
  if (r.to != r.from) sl_module_free(r.to);
  sl_module_free(r.from);
  sl_context_free(context);
  return status != SL_OK;
}
