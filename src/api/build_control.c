// Terminators.
#include "api/builder.h"
#include "api/edges.h"
#include "support/sort.h"

static InstId add_terminator(const sl_builder *builder, Opcode op, const ValueId *operands,
                             size_t operand_count, const BlockId *targets, size_t target_count) {
  Function *fn = builder->function;
  require_position(builder);
  if (builder->before != NONE) refuse(fn, "a terminator can go only at the end of its block");
  for (size_t i = 0; i < target_count; i++) {
    require_block(fn, targets[i]);
    if (targets[i] == fn->entry && is_typed(fn->module))
      refuse(fn, "nothing may jump to a function's first block; start a loop in a new one");
  }
  InstId id = inst_new(fn, op, NONE, operands, (uint32_t)MIN(operand_count, NONE));
  inst_at(fn, id)->origin = function_current_place(fn);
  if (!operand_count && op != OP_UNREACHABLE) inst_at(fn, id)->flags = FLAG_IMPLICIT;
  builder_place(builder, id);
  for (size_t i = 0; i < target_count; i++) {
    bool has_phis = is_phi(fn, block_at(fn, targets[i])->first);
    edge_add(fn, builder->block, targets[i],
             has_phis ? model_edge(fn, builder->block, targets[i], NONE) : NONE);
  }
  return id;
}

sl_inst sl_build_jump(sl_builder *builder, sl_block target) {
  BUILD(builder, add_terminator(builder, OP_JUMP, NULL, 0, &target, 1));
}

sl_inst sl_build_branch(sl_builder *builder, sl_value condition, sl_block if_true,
                        sl_block if_false) {
  BUILD(builder,
        add_terminator(builder, OP_BRANCH,
                       &(ValueId){require_value_of_type(fn, condition, TYPE_BOOL, "the condition")},
                       1, ARGS(if_true, if_false)));
}

static InstId add_return(const sl_builder *builder, ValueId value) {
  Function *fn = builder->function;
  if ((value == NONE) != (fn->return_type == TYPE_VOID))
    refuse(fn, "the function returns %.*s, but %s value was given",
           STR_ARGS(function_type_at(fn, fn->return_type)->spelling), value == NONE ? "no" : "a");
  if (value != NONE)
    value = require_value_of_type(fn, value, fn->return_type, "the returned value");
  return add_terminator(builder, OP_RET, &value, value != NONE, NULL, 0);
}

sl_inst sl_build_return(sl_builder *builder, sl_value value) {
  BUILD(builder, add_return(builder, value));
}

static void require_distinct(const Function *fn, Arena *scratch, const sl_case *cases,
                             const ValueId *constants, size_t count) {
  Keyed *sorted = NEW_ARRAY(scratch, Keyed, count);
  for (size_t i = 0; i < count; i++) sorted[i] = (Keyed){constants[i], (uint32_t)i};
  sort_keyed(scratch, sorted, count);
  for (size_t i = 1; i < count; i++)
    if (sorted[i].key == sorted[i - 1].key)
      refuse(fn, "the case %lld repeats an earlier one", (long long)cases[sorted[i].id].value);
}

static InstId add_switch(const sl_builder *builder, Arena *scratch, ValueId selector,
                         BlockId otherwise, const sl_case *cases, size_t count) {
  Function *fn = builder->function;
  require_typed(fn->module, "`switch`");
  if ((count && !cases) || count >= NONE) refuse(fn, "the cases are null, or too many");
  ValueId *operands = NEW_ARRAY(scratch, ValueId, count + 1);
  BlockId *targets = NEW_ARRAY(scratch, BlockId, count + 1);
  operands[0] = require_value(fn, selector);
  targets[0] = otherwise;
  TypeId type = value_at(fn, operands[0])->type;
  if (function_type_at(fn, type)->kind != KIND_INTEGER)
    refuse(fn, "the selector has type %.*s, but must be an integer",
           STR_ARGS(function_type_at(fn, type)->spelling));
  for (size_t i = 0; i < count; i++) {
    operands[i + 1] = integer_operand(fn, scratch, type, cases[i].value);
    targets[i + 1] = cases[i].target;
  }
  require_distinct(fn, scratch, cases, operands + 1, count);
  return add_terminator(builder, OP_SWITCH, operands, count + 1, targets, count + 1);
}

sl_inst sl_build_switch(sl_builder *builder, sl_value selector, sl_block otherwise,
                        const sl_case *cases, size_t count) {
  BUILD(builder, add_switch(builder, &trap.scratch, selector, otherwise, cases, count));
}

sl_inst sl_build_unreachable(sl_builder *builder) {
  BUILD(builder, (require_typed(fn->module, "`unreachable`"),
                  add_terminator(builder, OP_UNREACHABLE, NULL, 0, NULL, 0)));
}
