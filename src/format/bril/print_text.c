#include "format/bril/print.h"

static inline void write_word(Out *out, Word word) {
  out_str(out, word_stem(word));
  word_write_suffix(out, word);
}

static inline void write_words(Out *out, Str before, const Word *words, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    out_str(out, before);
    write_word(out, words[i]);
  }
}

static inline void write_type(Printer *printer, TypeId type) {
  if (type == TYPE_I64) {
    out_cstr(printer->out, ": int");
  } else {
    out_cstr(printer->out, ": ");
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
    write_words(out, param == signature->params.at ? STR("(") : STR(", "), &param->name, 1);
    write_type(printer, param->type);
  }
  if (signature->params.count) out_char(out, ')');
  if (signature->result != TYPE_VOID) write_type(printer, signature->result);
  out_cstr(out, " {\n");
}

static void label(Printer *printer, Word name, UNUSED const Position *position) {
  write_words(printer->out, STR("."), &name, 1);
  out_cstr(printer->out, ":\n");
}

static void instruction(Printer *printer, const Statement *statement) {
  Out *out = printer->out;
  out_cstr(out, "  ");
  if (statement->dest.stem) {
    write_word(out, statement->dest);
    if (statement->type != NONE) write_type(printer, statement->type);
    out_cstr(out, " = ");
  }
  out_str(out, statement->op);
  if (statement->literal.kind != LITERAL_NONE) {
    out_char(out, ' ');
    literal_write(out, statement->literal);
  } else {
    const Word *labels = statement->words + statement->arg_count;
    write_words(out, STR(" @"), labels + statement->label_count, statement->func_count);
    write_words(out, STR(" "), statement->words, statement->arg_count);
    write_words(out, STR(" ."), labels, statement->label_count);
  }
  out_cstr(out, ";\n");
}

static void end_function(Printer *printer, UNUSED const Signature *signature) {
  out_cstr(printer->out, "}\n");
}

static void end_program(UNUSED Printer *printer, UNUSED const Frame *frame) {}

const Notation text_notation = {begin_program, begin_function, label,
                                instruction,   end_function,   end_program};
