#include "ir/intrinsic.h"

IntrinsicInfo intrinsic_info(Intrinsic intrinsic) {
  static const uint8_t parameter_counts[] = {
      [TAKES_UNARY] = 1,   [TAKES_BINARY] = 2,     [TAKES_TERNARY] = 3,
      [TAKES_FLAGGED] = 2, [TAKES_CHECKED] = 2,    [TAKES_COPY] = 4,
      [TAKES_FILL] = 4,    [TAKES_ASSUMPTION] = 1, [TAKES_STOP] = 0};
  static const struct {
    char name[20];
    IntrinsicForm form;
  } rows[] = {
#define INTRINSIC(id, name, form) [INTRINSIC_##id] = {name, TAKES_##form},
#include "ir/intrinsics.def"
#undef INTRINSIC
  };
  assert(intrinsic > INTRINSIC_LIFETIME && intrinsic < INTRINSIC_OTHER);
  IntrinsicForm form = rows[intrinsic].form;
  return (IntrinsicInfo){rows[intrinsic].name, form, parameter_counts[form]};
}

static bool fits(const TypeTable *types, IntrinsicInfo info, const Type *signature) {
  if (signature->count != info.parameter_count) return false;
  TypeId type = signature->fields[0];
  for (uint64_t i = 1; i < signature->count; i++)
    if (signature->fields[i] != (info.form == TAKES_FLAGGED ? TYPE_BOOL : type)) return false;
  if (info.form != TAKES_CHECKED) return signature->element == type;
  const Type *result = type_at(types, signature->element);
  return result->kind == KIND_STRUCT && result->count == 2 && result->fields[0] == type;
}

Intrinsic intrinsic_find_pure(const TypeTable *types, Str name, const Type *signature) {
  const char *suffix = memrchr(name.at, '.', name.length);
  for (Intrinsic id = INTRINSIC_TRAP + 1; suffix && id < INTRINSIC_OTHER; id++) {
    IntrinsicInfo info = intrinsic_info(id);
    if (str_equal(str_between(name.at, suffix), str_of(info.name)) && fits(types, info, signature))
      return id;
  }
  return INTRINSIC_OTHER;
}
