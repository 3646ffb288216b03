// The instructions that passes do not model. With one thread, an atomic one is a load and a store.
#include "pass/lower/builtins.h"

static bool accept_word(Str *words, Str word) {
  if (!str_starts_with(*words, word) ||
      (words->length > word.length && words->at[word.length] > ' '))
    return false;
  const char *at = words->at + word.length, *end = words->at + words->length;
  while (at < end && *at <= ' ') at++;
  *words = str_between(at, end);
  return true;
}

static ValueId wrapping_step(Lowering *l, bool rises, ValueId old, ValueId limit) {
  if (rises) {
    ValueId next = make_with(l, OP_ADD, old, 1);
    return make_select(l, make_compare(l, IF_LESS | AS_UNSIGNED, old, limit), next,
                       make_int(l, type_id(l, old), 0));
  }
  ValueId next = make_with(l, OP_ADD, old, -1);
  return make_select(l, make_compare(l, IF_LESS | AS_UNSIGNED, next, limit), next, limit);
}

static ValueId updated(Lowering *l, Str words, ValueId old, ValueId operand) {
  static const Opcode plain[] = {OP_ADD, OP_SUB, OP_AND, OP_OR, OP_XOR, OP_FADD, OP_FSUB};
  static const struct {
    const char *word;
    Intrinsic intrinsic;
  } others[] = {{"min", INTRINSIC_SMIN},         {"max", INTRINSIC_SMAX},
                {"umin", INTRINSIC_UMIN},        {"umax", INTRINSIC_UMAX},
                {"fmin", INTRINSIC_MINNUM},      {"fmax", INTRINSIC_MAXNUM},
                {"usub_sat", INTRINSIC_USUB_SAT}};
  accept_word(&words, STR("volatile"));
  for (size_t i = 0; i < COUNT_OF(plain); i++)
    if (accept_word(&words, str_of(opcode_name(plain[i]))))
      return make_binary(l, plain[i], old, operand);
  for (size_t i = 0; i < COUNT_OF(others); i++)
    if (accept_word(&words, str_of(others[i].word)))
      return make_intrinsic(l, others[i].intrinsic, ARGS(old, operand));
  if (accept_word(&words, STR("xchg"))) return operand;
  if (accept_word(&words, STR("nand")))
    return make_with(l, OP_XOR, make_binary(l, OP_AND, old, operand), -1);
  if (accept_word(&words, STR("uinc_wrap"))) return wrapping_step(l, true, old, operand);
  if (accept_word(&words, STR("udec_wrap"))) return wrapping_step(l, false, old, operand);
  lowering_refuse(l, "this kind of atomicrmw");
}

ValueId expand_opaque(Lowering *l) {
  Str words = l->fn->module->language->opaque_words(l->fn, inst_at(l->fn, l->before));
  if (accept_word(&words, STR("fence"))) return NONE;
  if (accept_word(&words, STR("va_arg")))
    return make_next_argument(l, current_arg(l, 0), current_type(l));
  if (accept_word(&words, STR("ptrtoaddr")))
    return make_cast(l, OP_PTRTOINT, current_arg(l, 0), current_type(l));
  bool compares = accept_word(&words, STR("cmpxchg"));
  if (!compares && !accept_word(&words, STR("atomicrmw"))) lowering_refuse(l, "this instruction");
  ValueId operand = current_arg(l, 1);
  Place place = {current_arg(l, 0), value_type(l->fn, operand)->alignment, true};
  ValueId old = make_load(l, place, 0, type_id(l, operand));
  if (!compares) {
    make_store(l, place, 0, updated(l, words, old, operand));
    return old;
  }
  ValueId is_expected = make_compare(l, IF_EQUAL, old, operand);
  make_store(l, place, 0, make_select(l, is_expected, current_arg(l, 2), old));
  return make_pair(l, current_type(l), old, is_expected);
}
