// The functions that an object needs beside the module's own, as LLVM's conventions have them.
#include "target/wasm/image.h"

typedef struct {
  Image *image;
  Out code;
  Body *body;
} Maker;

static Maker start_function(Image *image) {
  return (Maker){image, out_to_memory(image->arena), NEW(image->arena, Body)};
}

static void put_reference(Maker *m, WasmOp op, FixupKind kind, SymbolId symbol) {
  put_op(&m->code, op);
  vec_push(m->image->arena, &m->body->fixups,
           (Fixup){(uint32_t)out_text(&m->code).length, kind, symbol, 0});
}

static Str signature_of_words(const Image *image, TypeId result, uint32_t count) {
  static const TypeId words[] = {TYPE_I32, TYPE_I32, TYPE_I32};
  return wasm_signature(image->module, image->arena, result, words, count);
}

static SymbolId finish_function(Maker *m, SymbolRow row, TypeId result, uint32_t parameters) {
  put_op(&m->code, W_END);
  m->body->locals = STR("\0");
  m->body->code = out_text(&m->code);
  return image_add_item(m->image,
                        (Item){row, SYMBOL_FUNCTION, m->body,
                               .signature = signature_of_words(m->image, result, parameters)});
}

static SymbolId find_item(const Image *image, Str name) {
  for (SymbolId id = 0; id < image->items.count; id++)
    if (str_equal(item_at(image, id)->row.name, name) &&
        !(item_at(image, id)->flags & SYMBOL_REMOVED))
      return id;
  return NONE;
}

// A C library may call `main` with two arguments. One that takes none goes by another name, also in
// the objects that only refer to it.
static void wrap_main(Image *image) {
  SymbolId main = interner_find(&image->module->symbol_names, STR("main"));
  if (main == NONE ||
      (item_at(image, main)->flags & (SYMBOL_FUNCTION | SYMBOL_ALIAS | SYMBOL_REMOVED)) !=
          SYMBOL_FUNCTION ||
      !str_equal(image_signature(image, main), signature_of_words(image, TYPE_I32, 0)))
    return;
  SymbolRow *own = &item_at(image, main)->row;
  SymbolRow row = {.name = own->name,
                   .linkage = own->linkage,
                   .visibility = own->visibility,
                   .origin = own->origin};
  own->name = STR("__original_main");
  if (!item_at(image, main)->body) return;
  Maker m = start_function(image);
  put_reference(&m, W_CALL, FIXUP_CALL, main);
  finish_function(&m, row, TYPE_I32, 2);
}

// Calls it with zeros, and drops any result.
static void call_with_nothing(Maker *m, SymbolId function) {
  Image *image = m->image;
  const Item *item = item_at(image, item_at(image, function)->base);
  if (!(item->flags & SYMBOL_FUNCTION))
    image_refuse(image, function, "a constructor or destructor that is no function");
  FlatSignature flat = signature_flattened(image->module, image->arena, &item->row.signature);
  FOR_EACH(const TypeId, param, flat.params) {
    TypeId type = register_type(image->module, *param);
    put_op(&m->code, W_I32_CONST + (type - TYPE_I32));
    put_little_endian(&m->code, 0, type == TYPE_F64 ? 8 : type == TYPE_F32 ? 4 : 1);
  }
  put_reference(m, W_CALL, FIXUP_CALL, function);
  if (flat.result != TYPE_VOID) put_op(&m->code, W_DROP);
}

static SymbolRow local_row(Str name) {
  return (SymbolRow){.name = name, .linkage = LINK_PRIVATE, .origin = NONE};
}

// The linker calls only those that take nothing.
static void wrap_constructors(Image *image) {
  FOR_EACH(Constructor, constructor, image->constructors) {
    if (item_at(image, constructor->function)->flags & SYMBOL_FUNCTION &&
        str_equal(image_signature(image, constructor->function),
                  signature_of_words(image, TYPE_VOID, 0)))
      continue;
    Maker m = start_function(image);
    call_with_nothing(&m, constructor->function);
    constructor->function = finish_function(&m, local_row(STR("call_constructor")), TYPE_VOID, 0);
  }
}

static SymbolId find_or_declare(Image *image, Item item) {
  SymbolId id = find_item(image, item.row.name);
  item.row.origin = NONE;
  return id != NONE ? id : image_add_item(image, item);
}

// A constructor of the same priority hands each destructor to __cxa_atexit, so they run in reverse.
static void register_destructor(Image *image, Constructor destructor, SymbolId at_exit,
                                SymbolId handle) {
  Maker m = start_function(image);
  call_with_nothing(&m, destructor.function);
  SymbolId caller = finish_function(&m, local_row(STR("call_destructor")), TYPE_VOID, 1);
  m = start_function(image);
  put_reference(&m, W_I32_CONST, FIXUP_FUNCTION_CONSTANT, caller);
  put_indexed(&m.code, W_I32_CONST, 0);
  put_reference(&m, W_I32_CONST, FIXUP_DATA_CONSTANT, handle);
  put_reference(&m, W_CALL, FIXUP_CALL, at_exit);
  put_indexed(&m.code, W_IF, WASM_NO_RESULT);
  put_op(&m.code, W_UNREACHABLE);
  put_op(&m.code, W_END);
  SymbolId constructor = finish_function(&m, local_row(STR("register_destructor")), TYPE_VOID, 0);
  vec_push(image->arena, &image->constructors, (Constructor){destructor.priority, constructor});
}

void image_add_startup(Image *image) {
  wrap_main(image);
  wrap_constructors(image);
  if (!image->module->object.destructors.count) return;
  Str signature = signature_of_words(image, TYPE_I32, 3);
  SymbolId at_exit = find_or_declare(
      image,
      (Item){.row.name = STR("__cxa_atexit"), .flags = SYMBOL_FUNCTION, .signature = signature});
  SymbolId handle = find_or_declare(image, (Item){.row = {.name = STR("__dso_handle"),
                                                          .linkage = LINK_WEAK,
                                                          .visibility = VISIBLE_HIDDEN}});
  if (!(item_at(image, at_exit)->flags & SYMBOL_FUNCTION) ||
      !str_equal(image_signature(image, at_exit), signature))
    image_refuse(image, at_exit, "another type for this function");
  FOR_EACH(const Constructor, destructor, image->module->object.destructors)
    register_destructor(image, *destructor, at_exit, handle);
}
