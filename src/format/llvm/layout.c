#include "format/llvm/layout.h"
#include "format/llvm/syntax.h"

// Larger types get no layout, so that passes can add sizes and count bits without overflow.
#define LARGEST_TYPE ((uint64_t)1 << 56)
enum { MOST_RULES = 256 };

static const LayoutRule default_rules[] = {
    {'p', 0, 64, 8},  {'i', 1, 1, 1},      {'i', 8, 8, 1},     {'i', 16, 16, 2}, {'i', 32, 32, 4},
    {'i', 64, 64, 4}, {'f', 16, 16, 2},    {'f', 32, 32, 4},   {'f', 64, 64, 8}, {'a', 0, 0, 1},
    {'v', 64, 64, 8}, {'v', 128, 128, 16}, {'f', 128, 128, 16}};

static void parse_rule(Scanner *in, Arena *arena, DataLayout *layout, Str text) {
  uint32_t numbers[3] = {0}, count = 0;
  for (size_t i = 1; i < text.length && count < COUNT_OF(numbers); i++) {
    if (text.at[i] == '(') // the name of an address space
      while (i + 1 < text.length && text.at[i] != ')') i++;
    if (text.at[i] == ':') count++;
    if (!is_digit(text.at[i])) continue;
    numbers[count] = numbers[count] * 10 + (uint32_t)(text.at[i] - '0');
    if (numbers[count] >= 1U << 24) ll_invalid(in, text.at, "this number is too large");
  }
  LayoutRule rule = {*text.at, numbers[0], numbers[0], MAX(numbers[1] / 8, 1)};
  switch (rule.letter) {
  case 'E': in->module->big_endian = true; return;
  case 'P': layout->program_space = numbers[0]; return;
  case 'A': layout->alloca_space = numbers[0]; return;
  case 'G': layout->global_space = numbers[0]; return;
  case 'p': rule = (LayoutRule){'p', numbers[0], numbers[1], numbers[2] / 8}; break;
  case 'a': rule.key = 0; break;
  case 'i':
  case 'f':
  case 'v': break;
  default: return;
  }
  if (!rule.alignment || rule.alignment & (rule.alignment - 1))
    ll_invalid(in, text.at, "an alignment in the data layout must be a power of two bytes");
  if (layout->rules.count == MOST_RULES)
    ll_fail(in, SL_ERROR_LIMIT, text.at, "the data layout has too many entries");
  vec_push(arena, &layout->rules, rule);
}

DataLayout ll_parse_layout(Scanner *in, Arena *arena, Str text) {
  DataLayout layout = {.stated = text.length != 0};
  for (size_t i = 0; i < COUNT_OF(default_rules); i++)
    vec_push(arena, &layout.rules, default_rules[i]);
  if (!layout.stated) vec_push(arena, &layout.rules, (LayoutRule){'i', 64, 64, 8});
  for (size_t begin = 0, end = 0; begin < text.length; begin = ++end) {
    while (end < text.length && text.at[end] != '-') end++;
    parse_rule(in, arena, &layout, (Str){text.at + begin, end - begin});
  }
  return layout;
}

static const LayoutRule *find_rule(const DataLayout *layout, char letter, uint64_t key) {
  for (uint32_t i = layout->rules.count; i--;)
    if (layout->rules.at[i].letter == letter && layout->rules.at[i].key == key)
      return &layout->rules.at[i];
  return NULL;
}

// That of the narrowest integer in the layout that is wide enough, or else of the widest.
static uint32_t integer_alignment(const DataLayout *layout, uint32_t bits) {
  uint32_t above = NONE, widest = 0;
  FOR_EACH(const LayoutRule, rule, layout->rules) {
    if (rule->letter != 'i') continue;
    if (rule->key >= bits) above = MIN(above, rule->key);
    widest = MAX(widest, rule->key);
  }
  return find_rule(layout, 'i', MIN(above, widest))->alignment;
}

static uint32_t stated_or_natural(const DataLayout *layout, char letter, uint64_t bits) {
  const LayoutRule *rule = find_rule(layout, letter, bits);
  if (rule) return rule->alignment;
  uint32_t alignment = 1;
  while (alignment && (uint64_t)alignment * 8 < bits) alignment *= 2;
  return alignment;
}

static const LayoutRule *pointer_rule(const DataLayout *layout, const Type *pointer) {
  const LayoutRule *rule = find_rule(layout, 'p', address_space_of(pointer));
  return rule ? rule : find_rule(layout, 'p', 0);
}

static uint64_t round_up(uint64_t size, uint32_t alignment) {
  return (size + alignment - 1) & ~(uint64_t)(alignment - 1);
}

static bool set_layout(Type *type, uint64_t size, uint32_t alignment) {
  if (!alignment || size > LARGEST_TYPE) return false;
  type->size = round_up(size, alignment);
  type->alignment = alignment;
  return true;
}

// A module without a data layout gets that of whichever target compiles it, and targets differ in
// how they pad before 64-bit fields.
static bool is_certain(const DataLayout *layout, uint64_t offset, uint32_t alignment) {
  return layout->stated || alignment < 8 || offset % MAX(alignment, 16) == 0 ||
         (alignment == 8 && offset % 8 == 0);
}

static bool lay_out_struct(const DataLayout *layout, const TypeTable *types, Type *type,
                           bool packed, uint64_t *offsets) {
  uint64_t size = 0;
  uint32_t alignment = 1;
  for (uint64_t i = 0; i < type->count; i++) {
    const Type *field = type_at(types, type->fields[i]);
    uint32_t needed = packed ? 1 : field->alignment;
    if (!field->alignment || size > LARGEST_TYPE || !is_certain(layout, size, needed)) return false;
    offsets[i] = round_up(size, needed);
    size = offsets[i] + field->size;
    alignment = MAX(alignment, needed);
  }
  if (!packed) alignment = MAX(alignment, find_rule(layout, 'a', 0)->alignment);
  if (!is_certain(layout, size, alignment) || !set_layout(type, size, alignment)) return false;
  type->offsets = offsets;
  return true;
}

bool ll_lay_out(const DataLayout *layout, const TypeTable *types, Type *type, bool packed,
                uint64_t *offsets) {
  uint64_t size;
  switch (type->kind) {
  case KIND_INTEGER:
    return set_layout(type, (type->bits + 7) / 8, integer_alignment(layout, type->bits));
  case KIND_FLOAT:
    return set_layout(type, type->bits / 8, stated_or_natural(layout, 'f', type->bits));
  case KIND_POINTER: {
    const LayoutRule *rule = pointer_rule(layout, type);
    return set_layout(type, (rule->bits + 7) / 8, rule->alignment);
  }
  case KIND_ARRAY: {
    const Type *element = type_at(types, type->element);
    return !__builtin_mul_overflow(element->size, type->count, &size) &&
           set_layout(type, size, element->alignment);
  }
  case KIND_VECTOR: {
    const Type *lane = type_at(types, type->element);
    size =
        type->count * (lane->kind == KIND_POINTER ? pointer_rule(layout, lane)->bits : lane->bits);
    return set_layout(type, (size + 7) / 8, stated_or_natural(layout, 'v', size));
  }
  case KIND_STRUCT: return lay_out_struct(layout, types, type, packed, offsets);
  default: return false;
  }
}
