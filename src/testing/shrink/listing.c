#include "testing/shrink/listing.h"
#include "format/bril/write/print.h"
#include "ir/value.h"
#include <math.h>

static Spelling spelling_of(Lexicon *lexicon, Str text) {
  uint32_t known = interner_find(&lexicon->spellings, text);
  if (known != NONE) return known;
  return intern(lexicon->arena, &lexicon->spellings, arena_copy_str(lexicon->arena, text));
}

static Line line_of_signature(Lexicon *lexicon, const Signature *signature) {
  Parameter *params = NEW_ARRAY(lexicon->arena, Parameter, signature->params.count);
  for (uint32_t i = 0; i < signature->params.count; i++) {
    const Field *field = &signature->params.at[i];
    params[i] = (Parameter){spelling_of(lexicon, word_stem(field->name)), field->type};
  }
  return (Line){LINE_FUNCTION,           spelling_of(lexicon, signature->name),
                signature->result,       NONE,
                signature->params.count, .params = params};
}

static Line line_of_item(Lexicon *lexicon, const Body *body, const Item *item) {
  uint32_t count = item->arg_count + item->label_count;
  Spelling *operands = NEW_ARRAY(lexicon->arena, Spelling, count);
  for (uint32_t i = 0; i < count; i++)
    operands[i] = spelling_of(lexicon, body_name(body, item_args(body, item)[i]));
  Line line = {item->op,        NONE,
               item->type,      NONE,
               item->arg_count, item->label_count,
               operands,        .literal = item_literal(body, item)};
  if (item->dest != NONE) line.name = spelling_of(lexicon, body_name(body, item->dest));
  if (item->func_count)
    line.callee = spelling_of(lexicon, body_name(body, *item_funcs(body, item)));
  return line;
}

Listing listing_read(Arena *arena, Module *module, Str text) {
  Lexicon *lexicon = NEW(arena, Lexicon);
  *lexicon = (Lexicon){arena, .types = &module->types};
  lexicon->main = spelling_of(lexicon, STR("main"));
  Listing listing = {lexicon, .arguments = arguments_in(arena, text)};
  Unit unit = {module_add_source(module, "<program>", &text), .format = SL_FORMAT_BRIL};
  Parser parser;
  parser_init(&parser, module, arena, arena);
  parse_outline(&parser, &unit);
  FOR_EACH(const Definition, function, unit.functions) {
    if (parser.status != SL_OK) break;
    vec_push(arena, &listing.lines, line_of_signature(lexicon, &function->signature));
    parse_body(&parser, function);
    FOR_EACH(const Item, item, parser.body.items)
      vec_push(arena, &listing.lines, line_of_item(lexicon, &parser.body, item));
  }
  if (parser.status != SL_OK) trap_raise(arena->context, parser.status);
  return listing;
}

static Word word_for(const Lexicon *lexicon, Spelling spelling) {
  return spelling == NONE ? (Word){0} : word_of(lexicon->spellings.strings.at[spelling]);
}

static void write_signature(const Lexicon *lexicon, Printer *printer, const Line *line,
                            Arena *scratch) {
  Signature signature = {word_stem(word_for(lexicon, line->name)), .result = line->type};
  for (const Parameter *param = line->params; param < line->params + line->arg_count; param++)
    vec_push(scratch, &signature.params, (Field){word_for(lexicon, param->name), param->type});
  text_notation.begin_function(printer, &signature, false);
}

static void write_instruction(const Lexicon *lexicon, Printer *printer, const Line *line,
                              Arena *scratch) {
  uint32_t count = line->arg_count + line->label_count;
  Word *words = NEW_ARRAY(scratch, Word, count + 1);
  for (uint32_t i = 0; i < count; i++) words[i] = word_for(lexicon, line->operands[i]);
  words[count] = word_for(lexicon, line->callee);
  text_notation.instruction(printer,
                            &(Statement){operation_name(line->op), word_for(lexicon, line->name),
                                         line->type, line->arg_count, line->label_count,
                                         line->callee != NONE, words, line->literal, NULL});
}

void listing_write(const Listing *listing, Out *out, Arena *scratch, uint32_t *starts) {
  const Lexicon *lexicon = listing->lexicon;
  Printer printer = {out, .types = lexicon->types};
  bool is_in_function = false;
  arguments_write(out, listing->arguments);
  for (uint32_t i = 0; i < listing->lines.count; i++) {
    const Line *line = &listing->lines.at[i];
    if (line->op == LINE_FUNCTION && is_in_function) text_notation.end_function(&printer, NULL);
    is_in_function |= line->op == LINE_FUNCTION;
    if (starts) starts[i] = (uint32_t)out_text(out).length;
    if (line->op == LINE_FUNCTION)
      write_signature(lexicon, &printer, line, scratch);
    else if (line->op == BRIL_LABEL)
      text_notation.label(&printer, word_for(lexicon, line->name), NULL);
    else if (line->op != LINE_GONE)
      write_instruction(lexicon, &printer, line, scratch);
  }
  if (is_in_function) text_notation.end_function(&printer, NULL);
  if (starts) starts[listing->lines.count] = (uint32_t)out_text(out).length;
}

void listing_copy(Listing *copy, const Listing *listing) {
  copy->lexicon = listing->lexicon;
  copy->arguments = listing->arguments;
  vec_reserve(listing->lexicon->arena, &copy->lines, listing->lines.count + 1);
  copy->lines.count = listing->lines.count;
  for (uint32_t i = 0; i < listing->lines.count; i++) copy->lines.at[i] = listing->lines.at[i];
}

void listing_drop_gone_lines(Listing *listing) {
  uint32_t kept = 0;
  FOR_EACH(const Line, line, listing->lines)
    if (line->op != LINE_GONE) listing->lines.at[kept++] = *line;
  listing->lines.count = kept;
}

uint32_t listing_instruction_count(const Listing *listing) {
  uint32_t count = 0;
  FOR_EACH(const Line, line, listing->lines) count += line_is_instruction(line);
  return count;
}

LineRange listing_function_at(const Listing *listing, uint32_t line) {
  LineRange range = {line, line + 1};
  while (range.begin && listing->lines.at[range.begin].op != LINE_FUNCTION) range.begin--;
  while (range.end < listing->lines.count && listing->lines.at[range.end].op != LINE_FUNCTION)
    range.end++;
  return range;
}

typedef struct {
  Listing *listing;
  const uint32_t *line_at; // by offset in the text
} Watch;

static Literal literal_of_step(const TraceStep *step) {
  static const LiteralKind kinds[TAG_ANY] = {[TAG_INT] = LITERAL_INT,
                                             [TAG_BOOL] = LITERAL_BOOL,
                                             [TAG_FLOAT] = LITERAL_FLOAT,
                                             [TAG_CHAR] = LITERAL_CHAR};
  bool has_spelling = step->tag != TAG_FLOAT || isfinite(double_from_bits(step->bits));
  return (Literal){has_spelling ? kinds[step->tag] : LITERAL_NONE, .bits = step->bits};
}

static void note_step(void *user, const TraceStep *step) {
  const Watch *watch = user;
  const Inst *inst = step->inst == NONE ? NULL : inst_at(step->fn, step->inst);
  if (!inst || inst->origin == NONE) return;
  Sighting *seen = &watch->listing->lines.at[watch->line_at[inst->origin]].seen;
  seen->ran = true;
  if (step->variable != NONE) seen->value = literal_of_step(step);
  if (inst->op == OP_BRANCH) *(step->bits ? &seen->was_true : &seen->was_false) = true;
}

RunResult listing_watch(Listing *listing, Arena *scratch, uint64_t step_limit) {
  Out out = out_to_memory(scratch);
  uint32_t *starts = NEW_ARRAY(scratch, uint32_t, listing->lines.count + 1);
  listing_write(listing, &out, scratch, starts);
  uint32_t *line_at = NEW_ZEROED(scratch, uint32_t, out_text(&out).length + 1);
  for (uint32_t i = 0; i < listing->lines.count; i++) {
    listing->lines.at[i].seen = (Sighting){0};
    for (uint32_t offset = starts[i]; offset < starts[i + 1]; offset++) line_at[offset] = i;
  }
  Watch watch = {listing, line_at};
  return sandbox_run(scratch, &(RunRequest){.text = out_text(&out),
                                            .arguments = listing->arguments,
                                            .step_limit = step_limit,
                                            .tracer = &(Tracer){note_step, &watch}});
}
