// All that goes into the output, with its numbers: what the writers of both formats work from.
#ifndef TARGET_WASM_IMAGE_H
#define TARGET_WASM_IMAGE_H

#include "pass/lower/lower.h"
#include "target/wasm/encode.h"

enum { WASM_PAGE_SIZE = 65536, FINISHED_STACK_SIZE = WASM_PAGE_SIZE };

// A symbol of the module, or one that the back end adds.
typedef struct {
  SymbolRow row;
  uint32_t flags;   // as in Symbol; an alias of a function has SYMBOL_FUNCTION too
  const Body *body; // of a function that is defined here
  Str signature;
  uint32_t position; // in the symbol table; NONE if it is left out
  SymbolId base;     // what an alias comes to, at `offset`; else itself
  uint32_t offset;
  uint32_t index, type; // of a function; or the index of a global's segment
  uint32_t address;     // in memory or in the table, if it has one
} Item;

typedef struct {
  const Module *module;
  const LowerTarget *target;
  Arena *arena;
  bool is_finished; // else it is an object for the linker

  VEC(Item) items;                    // by SymbolId, and then the added ones
  IdVec symbols;                      // the items that are kept, in order
  IdVec imports, functions, segments; // likewise, without aliases
  IdVec table;                        // the functions whose address is taken, from slot 1 on
  IdVec exports;
  Interner types;
  VEC(Constructor) constructors;
  VEC(CustomSection) sections;
  bool uses_stack_pointer, uses_table;
  bool assumes_one_thread; // atomics or thread-locals have become plain code and data
  uint32_t memory_end;
} Image;

static inline Item *item_at(const Image *image, SymbolId id) { return &image->items.at[id]; }
static inline bool item_is_defined(const Item *item) {
  return item->body || item->row.initialiser || item->flags & SYMBOL_ALIAS;
}
static inline Str import_module(const Item *item) {
  return item->row.import_module.at ? item->row.import_module : STR("env");
}
static inline Str import_name(const Item *item) {
  return item->row.import_name.at ? item->row.import_name : item->row.name;
}
static inline uint32_t image_pages(const Image *image) {
  return (image->memory_end + WASM_PAGE_SIZE - 1) / WASM_PAGE_SIZE;
}

// image.c. `bodies` are by SymbolId, for the symbols that there were before lowering.
void image_build(Image *image, Body *const *bodies, uint32_t count);
SymbolId image_add_item(Image *image, Item item);
_Noreturn void image_refuse(const Image *image, SymbolId about, const char *what);
// The number that is missing, as far as it is known before linking.
int64_t fixup_value(const Image *image, const Body *body, Fixup fixup);
// What the relocation is in a segment: it has no symbol if it is only a number.
Fixup data_fixup(const Image *image, SymbolId owner, const Relocation *address);
// The first `stored` bytes of a global, with its relocations filled in.
Str image_data(const Image *image, SymbolId id);
Str image_signature(Image *image, SymbolId id);

// startup.c: the wrapper of `main`, and what registers destructors.
void image_add_startup(Image *image);

// binary.c, linking.c and text.c
void image_write_binary(const Image *image, Out *out);
void image_write_text(const Image *image, Out *out);

// Relocations, with their offsets counted in their section.
typedef struct {
  uint32_t section;
  VEC(Fixup) fixups;
} Relocations;

// The custom sections that make an object of a module.
void write_linking(const Image *image, const Relocations *code, const Relocations *data, Out *out);

#endif
