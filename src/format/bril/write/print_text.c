#include "format/bril/write/print.h"

// Most words are short, and a copy of fixed size has no branch to mispredict.
static HOT void write_text(Out *out, Str before, Str text, bool is_padded) {
  char *at = out_reserve(out, before.length + LANES);
  memcpy(at, before.at, before.length);
  at += before.length;
  if (LIKELY(is_padded && text.length <= LANES)) {
    memcpy(at, text.at, LANES);
    out->cursor = at + text.length;
  } else {
    out->cursor = at;
    out_str(out, text);
  }
}

static HOT void write_word(const Printer *printer, Str before, Word word) {
  write_text(printer->out, before, word_stem(word), str_is_within(printer->padded, word.stem));
  word_write_suffix(printer->out, word);
}

static HOT void write_words(const Printer *printer, Str before, const Word *words, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) write_word(printer, before, words[i]);
}

static HOT void write_type(const Printer *printer, TypeId type) {
  static const char common[2][LANES] = {"int", "bool"};
  if (type == TYPE_I64 || type == TYPE_BOOL) {
    bool is_bool = type == TYPE_BOOL;
    write_text(printer->out, STR(": "), (Str){common[is_bool], 3 + is_bool}, true);
  } else {
    out_str(printer->out, STR(": "));
    bril_type_write(printer->out, printer->types, type);
  }
}

static void write_import(Out *out, const Import *import) {
  if (memchr(import->path.at, '"', import->path.length) ||
      memchr(import->path.at, '\n', import->path.length) ||
      memchr(import->path.at, '\r', import->path.length))
    fail(out->arena->context, SL_ERROR_UNSUPPORTED,
         "the text form cannot spell an import's path that has a quote or a line break");
  out_printf(out, "from \"%.*s\" import", STR_ARGS(import->path));
  FOR_EACH(const Imported, function, import->functions) {
    out_printf(out, "%s @%.*s", function == import->functions.at ? "" : ",",
               STR_ARGS(function->name));
    if (function->alias.at) out_printf(out, " as @%.*s", STR_ARGS(function->alias));
  }
  out_cstr(out, ";\n");
}

static void begin_program(Printer *printer, const Frame *frame) {
  for (uint32_t i = 0; i < frame->import_count; i++) write_import(printer->out, &frame->imports[i]);
}

static void begin_function(Printer *printer, const Signature *signature, UNUSED bool is_first) {
  Out *out = printer->out;
  out_char(out, '@');
  out_str(out, signature->name);
  FOR_EACH(const Field, param, signature->params) {
    write_word(printer, param == signature->params.at ? STR("(") : STR(", "), param->name);
    write_type(printer, param->type);
  }
  if (signature->params.count) out_char(out, ')');
  if (signature->result != TYPE_VOID) write_type(printer, signature->result);
  out_cstr(out, " {\n");
}

static void label(Printer *printer, Word name, UNUSED const Position *position) {
  write_word(printer, STR("."), name);
  out_cstr(printer->out, ":\n");
}

static void instruction(Printer *printer, const Statement *statement) {
  Out *out = printer->out;
  if (statement->dest.stem) {
    write_word(printer, STR("  "), statement->dest);
    if (statement->type != NONE) write_type(printer, statement->type);
    write_text(out, STR(" = "), statement->op, true);
  } else {
    write_text(out, STR("  "), statement->op, true);
  }
  if (statement->literal.kind != LITERAL_NONE) {
    out_char(out, ' ');
    literal_write(out, statement->literal);
  } else {
    const Word *labels = statement->words + statement->arg_count;
    write_words(printer, STR(" @"), labels + statement->label_count, statement->func_count);
    write_words(printer, STR(" "), statement->words, statement->arg_count);
    write_words(printer, STR(" ."), labels, statement->label_count);
  }
  out_cstr(out, ";\n");
}

static void end_function(Printer *printer, UNUSED const Signature *signature) {
  out_cstr(printer->out, "}\n");
}

static void end_program(UNUSED Printer *printer, UNUSED const Frame *frame) {}

const Notation text_notation = {begin_program, begin_function, label,
                                instruction,   end_function,   end_program};
