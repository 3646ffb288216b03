#include "report/table/infix.h"
#include "analysis/use_counts.h"
#include "ir/function_names.h"
#include "ir/value.h"

enum { MOST_FOLDED = 24, MOST_OPERANDS = 8 }; // so expressions nest no deeper than the first

// Outside SSA form, a variable is a temporary if every block assigns it before reading it.
static void drop_those_read_across_blocks(Arena *scratch, const Function *fn, BitWord *temporary) {
  BlockId *assigned_in = NEW_IDS(scratch, fn->values.count);
  FOR_BLOCKS(block, fn)
    FOR_INSTS(id, fn, block) {
      const Inst *inst = inst_at(fn, id);
      FOR_ARGS(arg, inst)
        if (assigned_in[*arg] != block || inst->op == OP_PHI) bitset_remove(temporary, *arg);
      if (inst->dest != NONE) assigned_in[inst->dest] = block;
    }
}

Infix infix_make(Arena *arena, Arena *scratch, const Function *fn, const Naming *naming) {
  ArenaMark mark = arena_mark(scratch);
  BitWord *temporary = bitset_new(arena, fn->values.count);
  const uint32_t *uses = fn->flags & FUNCTION_SSA ? count_uses(scratch, fn) : NULL;
  for (ValueId id = 0; id < fn->values.count; id++)
    if (uses ? uses[id] == 1 : !(value_at(fn, id)->flags & VALUE_SHADOW)) bitset_add(temporary, id);
  if (!uses) drop_those_read_across_blocks(scratch, fn, temporary);
  arena_release(scratch, mark);
  return (Infix){fn, naming, variables_classify(arena, scratch, fn, false), temporary};
}

typedef struct {
  const char *text;
  Binding binding;
} Operator;

static Operator comparison_of(Opcode op, Predicate predicate) {
  static const char *const ordinary[] = {NULL, "==", ">", ">=", "<", "<=", "!=", NULL};
  static const char *const as_unsigned[] = {NULL, "==", ">u", ">=u", "<u", "<=u", "!=", NULL};
  if (op == OP_FCMP && predicate == (IF_UNORDERED | IF_NOT_EQUAL))
    return (Operator){"!=", BINDS_COMPARISON};
  if (op == OP_FCMP && (predicate & IF_UNORDERED || predicate == IF_NOT_EQUAL))
    return (Operator){NULL, BINDS_TIGHTLY}; // C has no operator for it
  const char *text = (predicate & AS_UNSIGNED ? as_unsigned : ordinary)[predicate % AS_UNSIGNED];
  return (Operator){text, BINDS_COMPARISON};
}

static bool can_be_operand(const Inst *inst) {
  if (inst_is(inst, TRAIT_COMPARISON) && !comparison_of(inst->op, inst->detail).text) return false;
  return inst->dest != NONE && inst->arg_count <= MOST_OPERANDS &&
         (inst_is(inst, TRAIT_EXPRESSION) || inst->op == OP_CONST || inst->op == OP_COPY ||
          inst->op == OP_CALL || (inst->op == OP_LOAD && !(inst->effects & EFFECT_WRITES)));
}

Folded infix_fold(const Infix *infix, BlockId block, ValueId value) {
  const Function *fn = infix->fn;
  Folded folded = {block, value, block_at(fn, block)->last};
  ValueId wanted[1 + MOST_FOLDED * MOST_OPERANDS] = {value}; // operands that are still names
  uint32_t wanted_count = 1, folded_count = 0;
  for (InstId id = folded.first;
       folded_count < MOST_FOLDED && (id = inst_at(fn, id)->prev) != NONE;) {
    const Inst *inst = inst_at(fn, id);
    if (inst_is(inst, TRAIT_DEBUG)) continue;
    if (!can_be_operand(inst) || !bitset_has(infix->is_temporary, inst->dest)) break;
    uint32_t readers = 0, at = 0;
    for (uint32_t i = 0; i < wanted_count; i++) {
      readers += wanted[i] == inst->dest;
      if (wanted[i] == inst->dest) at = i;
    }
    if (readers != 1) break;
    wanted[at] = wanted[--wanted_count];
    FOR_ARGS(arg, inst) wanted[wanted_count++] = *arg;
    folded.first = id;
    folded_count++;
  }
  return folded;
}

typedef struct {
  Out *out;
  const Infix *infix;
  InstId first;
} Writer;

// The folded instruction that gives `reader` this value, or null.
static const Inst *source_of(const Writer *w, const Inst *reader, ValueId value) {
  const Function *fn = w->infix->fn;
  while (reader != inst_at(fn, w->first)) {
    reader = inst_at(fn, reader->prev);
    if (reader->dest == value) return reader;
  }
  return NULL;
}

static Operator operator_of(const Inst *inst) {
  static const Operator operators[OPCODE_COUNT] = {
      [OP_ADD] = {"+", BINDS_SUM},       [OP_FADD] = {"+", BINDS_SUM},
      [OP_PTRADD] = {"+", BINDS_SUM},    [OP_SUB] = {"-", BINDS_SUM},
      [OP_FSUB] = {"-", BINDS_SUM},      [OP_MUL] = {"*", BINDS_PRODUCT},
      [OP_FMUL] = {"*", BINDS_PRODUCT},  [OP_DIV] = {"/", BINDS_PRODUCT},
      [OP_SDIV] = {"/", BINDS_PRODUCT},  [OP_FDIV] = {"/", BINDS_PRODUCT},
      [OP_UDIV] = {"/u", BINDS_PRODUCT}, [OP_SREM] = {"%", BINDS_PRODUCT},
      [OP_UREM] = {"%u", BINDS_PRODUCT}, [OP_AND] = {"&", BINDS_LOOSELY},
      [OP_OR] = {"|", BINDS_LOOSELY},    [OP_XOR] = {"^", BINDS_LOOSELY},
      [OP_SHL] = {"<<", BINDS_LOOSELY},  [OP_ASHR] = {">>", BINDS_LOOSELY},
      [OP_LSHR] = {">>u", BINDS_LOOSELY}};
  if (inst_is(inst, TRAIT_COMPARISON)) return comparison_of(inst->op, inst->detail);
  return operators[inst->op];
}

// What a person leaves implicit: a copy, a widening, and the narrowing of a stored boolean.
static bool is_silent(const Function *fn, const Inst *inst) {
  return inst->op == OP_CONST || inst->op == OP_COPY || inst->op == OP_ZEXT ||
         inst->op == OP_SEXT || inst->op == OP_FPEXT ||
         (inst->op == OP_TRUNC && value_at(fn, inst->dest)->type == TYPE_BOOL);
}

static bool is_negation(const Function *fn, const Inst *inst) {
  return inst->op == OP_NOT || (inst->op == OP_XOR && value_at(fn, inst->dest)->type == TYPE_BOOL &&
                                value_equals(fn, inst_arg(inst, 1), true));
}

static void write_name(const Writer *w, ValueId id) {
  const Function *fn = w->infix->fn;
  const Value *value = value_at(fn, id);
  NameBuffer buffer;
  Str name = {0};
  if (value->kind == VALUE_SYMBOL)
    name = brief_name(&buffer, symbol_at(fn->module, value->symbol)->name, NAME_QUALIFIED);
  if (name.at == buffer.text)
    out_str(w->out, name);
  else
    fn->module->language->show_value(w->out, fn, w->infix->naming, id);
}

// NOLINTBEGIN(misc-no-recursion): no deeper than MOST_FOLDED
static void write_value(const Writer *w, const Inst *reader, ValueId value, bool negated,
                        Binding needed);

static void write_operand(const Writer *w, const Inst *inst, uint32_t index, Binding needed) {
  write_value(w, inst, inst_arg(inst, index), false, needed);
}

static void write_binary(const Writer *w, const Inst *inst, Operator op, Binding needed) {
  bool is_associative = op.binding >= BINDS_SUM;
  Binding right = op.binding == BINDS_LOOSELY ? BINDS_PREFIX : op.binding + 1;
  if (op.binding < needed) out_char(w->out, '(');
  write_operand(w, inst, 0, is_associative ? op.binding : right);
  out_printf(w->out, " %s ", op.text);
  write_operand(w, inst, 1, right);
  if (op.binding < needed) out_char(w->out, ')');
}

static void write_index(const Writer *w, const Inst *address, uint32_t index) {
  out_char(w->out, '[');
  write_operand(w, address, index, BINDS_LOOSELY);
  out_char(w->out, ']');
}

static bool names_object(const Function *fn, ValueId address) {
  const Inst *def = value_def(fn, address);
  return def ? def->op == OP_ALLOCA : value_at(fn, address)->kind == VALUE_SYMBOL;
}

// As in C, with numbers for fields: `p->#2[i]`. The first index steps over whole objects.
static void write_element(const Writer *w, const Inst *address) {
  const Function *fn = w->infix->fn;
  const Type *type = function_type_at(fn, address->detail);
  const Inst *outer = source_of(w, address, inst_arg(address, 0));
  bool stays = address->arg_count > 2 && value_equals(fn, inst_arg(address, 1), 0);
  bool is_part = stays && outer && outer->op == OP_GEP;
  bool is_object = is_part || (stays && names_object(fn, inst_arg(address, 0)));
  bool has_arrow = stays && !is_object && type->kind == KIND_STRUCT;
  if (is_part)
    write_element(w, outer);
  else
    write_operand(w, address, 0, BINDS_TIGHTLY);
  if (address->arg_count > 1 && !is_object && !has_arrow) write_index(w, address, 1);
  for (uint32_t i = 2; i < address->arg_count; i++) {
    ValueId index = inst_arg(address, i);
    uint64_t field = value_is_constant(fn, index) ? value_at(fn, index)->bits : UINT64_MAX;
    if (type->kind == KIND_STRUCT && field < type->count) {
      out_printf(w->out, "%s#%u", i == 2 && has_arrow ? "->" : ".", (uint32_t)field);
      type = function_type_at(fn, type->fields[field]);
    } else {
      write_index(w, address, i);
      if (type->kind == KIND_ARRAY) type = function_type_at(fn, type->element);
    }
  }
}

static void write_access(const Writer *w, const Inst *inst, Binding needed) {
  ValueId pointer = inst_arg(inst, 0);
  const Inst *address = inst->op == OP_GEP ? inst : source_of(w, inst, pointer);
  if (inst->op == OP_LOAD && w->infix->variables.role[pointer] == ROLE_SLOT) {
    write_name(w, pointer);
  } else if (inst->op == OP_LOAD && address && address->op == OP_GEP) {
    write_element(w, address);
  } else {
    if (needed > BINDS_PREFIX) out_char(w->out, '(');
    out_char(w->out, inst->op == OP_LOAD ? '*' : '&');
    if (inst->op == OP_LOAD)
      write_operand(w, inst, 0, BINDS_PREFIX);
    else
      write_element(w, inst);
    if (needed > BINDS_PREFIX) out_char(w->out, ')');
  }
}

// A call, or an operation that has no sign.
static void write_application(const Writer *w, const Inst *inst) {
  uint32_t first = inst->op == OP_CALL;
  if (first)
    write_operand(w, inst, 0, BINDS_TIGHTLY);
  else
    out_cstr(w->out, opcode_name(inst->op));
  out_char(w->out, '(');
  for (uint32_t i = first; i < inst->arg_count; i++) {
    if (i > first) out_cstr(w->out, ", ");
    write_operand(w, inst, i, BINDS_LOOSELY);
  }
  out_char(w->out, ')');
}

static void write_value(const Writer *w, const Inst *reader, ValueId value, bool negated,
                        Binding needed) {
  const Function *fn = w->infix->fn;
  const Inst *inst = source_of(w, reader, value);
  if (inst && (is_silent(fn, inst) || is_negation(fn, inst))) {
    write_value(w, inst, inst_arg(inst, 0), negated != is_negation(fn, inst), needed);
  } else if (negated && inst && (inst->op == OP_ICMP || inst->op == OP_CCMP)) {
    write_binary(w, inst, comparison_of(inst->op, predicate_negated(inst->op, inst->detail)),
                 needed);
  } else if (negated) {
    out_char(w->out, '!');
    write_value(w, reader, value, false, BINDS_PREFIX);
  } else if (!inst) {
    write_name(w, value);
  } else if (inst->op == OP_LOAD || inst->op == OP_GEP) {
    write_access(w, inst, needed);
  } else if (operator_of(inst).text) {
    write_binary(w, inst, operator_of(inst), needed);
  } else {
    write_application(w, inst);
  }
}
// NOLINTEND(misc-no-recursion)

void infix_write(Out *out, const Infix *infix, Folded folded, bool negated, Binding needed) {
  write_value(&(Writer){out, infix, folded.first}, block_terminator(infix->fn, folded.block),
              folded.value, negated, needed);
}
