#include "ir/value.h"
#include "support/bitset.h"
#include "testing/shrink/edits.h"

static bool mentions(const Line *line, Spelling variable) {
  if (!line_is_instruction(line)) return false;
  for (uint32_t i = 0; i < line->arg_count; i++)
    if (line->operands[i] == variable) return true;
  return line->name == variable;
}

Spelling *operands_to_edit(Listing *listing, Line *line) {
  uint32_t count = line->arg_count + line->label_count;
  Spelling *copy = NEW_ARRAY(listing->lexicon->arena, Spelling, count);
  for (uint32_t i = 0; i < count; i++) copy[i] = line->operands[i];
  line->operands = copy;
  return copy;
}

static void remove_instruction(Listing *listing, uint32_t index) {
  Line *line = &listing->lines.at[index], *end = listing->lines.at + listing->lines.count;
  for (Line *later = line + 1; line->op == BRIL_ALLOC && later < end; later++) {
    if (later->op == LINE_FUNCTION || (line_assigns(later) && later->name == line->name)) break;
    if (later->op == BRIL_FREE && later->operands[0] == line->name) later->op = LINE_GONE;
  }
  line->op = LINE_GONE;
}

static void remove_unnamed_labels(Listing *listing, LineRange range, Arena *scratch) {
  uint32_t *named_in = NEW_IDS(scratch, listing->lexicon->spellings.strings.count);
  for (uint32_t at = range.begin; at < range.end;) {
    LineRange function = listing_function_at(listing, at);
    for (uint32_t i = function.begin; i < function.end; i++) {
      const Line *line = &listing->lines.at[i];
      for (uint32_t j = 0; line_is_instruction(line) && j < line->label_count; j++)
        named_in[line_labels(line)[j]] = function.begin;
    }
    for (; at < MIN(function.end, range.end); at++) {
      Line *line = &listing->lines.at[at];
      if (line->op == BRIL_LABEL && named_in[line->name] != function.begin) line->op = LINE_GONE;
    }
  }
}

static void remove_function(Listing *listing, uint32_t first) {
  LineRange function = listing_function_at(listing, first);
  for (uint32_t i = function.begin; i < function.end; i++) listing->lines.at[i].op = LINE_GONE;
}

// A function's first line alone stands for all of it.
void remove_lines(Listing *listing, LineRange range, Arena *scratch) {
  bool is_single = range.end - range.begin == 1;
  for (uint32_t i = range.begin; i < range.end; i++) {
    const Line *line = &listing->lines.at[i];
    if (line_is_instruction(line))
      remove_instruction(listing, i);
    else if (line->op == LINE_FUNCTION &&
             (is_single || listing_function_at(listing, i).end <= range.end))
      remove_function(listing, i);
  }
  remove_unnamed_labels(listing, range, scratch);
}

static void make_jump(Line *branch, uint32_t which) {
  *branch = (Line){BRIL_JMP,
                   NONE,
                   NONE,
                   NONE,
                   .label_count = 1,
                   .operands = line_labels(branch) + which,
                   .seen = branch->seen};
}

void remove_unseen(Listing *listing, Arena *scratch) {
  BitWord *called = bitset_new(scratch, listing->lexicon->spellings.strings.count);
  bitset_add(called, listing->lexicon->main);
  FOR_EACH(Line, line, listing->lines) {
    if (line_is_instruction(line) && !line->seen.ran) line->op = LINE_GONE;
    if (line->op == BRIL_BR && line->seen.was_true != line->seen.was_false)
      make_jump(line, line->seen.was_false);
    if (line->op == BRIL_CALL) bitset_add(called, line->callee);
  }
  for (uint32_t i = 0; i < listing->lines.count; i++)
    if (listing->lines.at[i].op == LINE_FUNCTION && !bitset_has(called, listing->lines.at[i].name))
      remove_function(listing, i);
  remove_unnamed_labels(listing, (LineRange){0, listing->lines.count}, scratch);
}

// The value that it had, or else a plain one. Returns false for a pointer.
static bool make_constant(Line *line) {
  Literal value = line->seen.value;
  bool is_scalar = line->type == TYPE_I64 || line->type == TYPE_BOOL || line->type == TYPE_F64 ||
                   line->type == TYPE_CHAR;
  if (!value.kind && is_scalar)
    value = literal_from_constant(line->type, line->type == TYPE_F64    ? double_to_bits(1)
                                              : line->type == TYPE_CHAR ? 'a'
                                                                        : 1);
  if (!value.kind) return false;
  *line = (Line){BRIL_CONST, line->name, line->type, NONE, .literal = value, .seen = line->seen};
  return true;
}

bool make_trivial(Listing *listing, uint32_t index, uint32_t variant) {
  Line *line = &listing->lines.at[index];
  if (line->op != BRIL_BR)
    return !variant && line_assigns(line) && line->op != BRIL_CONST && make_constant(line);
  if (variant > 1) return false;
  make_jump(line, variant ^ !line->seen.was_true);
  return true;
}

// The first variant keeps what was computed from it, as constants.
bool remove_variable(Listing *listing, uint32_t index, uint32_t variant) {
  if (variant > 1 || !line_assigns(&listing->lines.at[index])) return false;
  Spelling variable = listing->lines.at[index].name;
  LineRange function = listing_function_at(listing, index);
  for (uint32_t i = function.begin; i < function.end; i++) {
    Line *line = &listing->lines.at[i];
    if (!mentions(line, variable)) continue;
    if (variant || line->name == variable || !make_trivial(listing, i, 0)) line->op = LINE_GONE;
  }
  return true;
}

bool remove_printed_value(Listing *listing, uint32_t index, uint32_t variant) {
  Line *line = &listing->lines.at[index];
  if (line->op != BRIL_PRINT || line->arg_count < 2 || variant >= line->arg_count) return false;
  Spelling *operands = operands_to_edit(listing, line);
  line->arg_count--;
  for (uint32_t i = variant; i < line->arg_count; i++) operands[i] = operands[i + 1];
  return true;
}

bool print_and_stop(Listing *listing, uint32_t index, uint32_t variant) {
  Line *line = &listing->lines.at[index];
  if (variant || !line_assigns(line) || !line->seen.value.kind) return false;
  uint32_t removed = 0;
  Line *end = listing->lines.at + listing_function_at(listing, index).end;
  for (Line *later = line + 1; later < end; later++) {
    if (!line_is_instruction(later) || later->op == BRIL_FREE) continue;
    later->op = LINE_GONE;
    if (removed++) continue;
    *later = (Line){BRIL_PRINT, NONE, NONE, NONE, .arg_count = 1, .operands = &line->name};
    operands_to_edit(listing, later);
  }
  return removed > 1;
}
