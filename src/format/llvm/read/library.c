// LLVM knows the C library by name, so clang says little of it in declarations.
#include "format/llvm/read/reader.h"

#define CONFINED (WELL_BEHAVED | ATTR_SETS_ERRNO)

typedef enum {
  PURE,
  READS,
  WRITES,
  ERRNO,
  LOCALE,
  STREAM,
  MALLOC,
  CALLOC,
  REALLOC,
  FREE,
  NEW,
  DELETE
} Kind;

static const Behaviour behaviours[] = {
    [PURE] = {WELL_BEHAVED, 0, HEAP_NONE},
    [READS] = {WELL_BEHAVED, ACCESS_ARGUMENTS &ACCESS_READS, HEAP_NONE},
    [WRITES] = {WELL_BEHAVED, ACCESS_ARGUMENTS, HEAP_NONE},
    [ERRNO] = {CONFINED, ACCESS_ARGUMENTS, HEAP_NONE},
    [LOCALE] = {WELL_BEHAVED, ACCESS_READS, HEAP_NONE},
    [STREAM] = {0, ACCESS_ALL, HEAP_NONE},
    [MALLOC] = {CONFINED | ATTR_NO_ALIAS, ACCESS_ARGUMENTS, HEAP_ALLOCATES},
    [CALLOC] = {CONFINED | ATTR_NO_ALIAS, ACCESS_ARGUMENTS, HEAP_ALLOCATES_ZEROS},
    [REALLOC] = {CONFINED | ATTR_NO_ALIAS, ACCESS_ARGUMENTS, HEAP_NONE},
    [FREE] = {CONFINED, ACCESS_ARGUMENTS, HEAP_FREES},
    [NEW] = {ATTR_SETS_ERRNO | ATTR_NO_ALIAS, ACCESS_ARGUMENTS, HEAP_ALLOCATES},
    [DELETE] = {0, ACCESS_ALL, HEAP_FREES}};

typedef struct {
  char name[23];
  uint8_t length;
  char parameters[6];
  uint8_t kind;
  bool has_variants;
} LibraryRow;

static const LibraryRow rows[] = {
#define FUNCTION(name, parameters, kind) {name, sizeof(name) - 1, parameters, kind, false},
#define MATH(name, parameters, kind) {name, sizeof(name) - 1, parameters, kind, true},
#include "format/llvm/library.def"
};

static bool has_name(const LibraryRow *row, Str name) {
  if (!str_starts_with(name, (Str){row->name, row->length})) return false;
  return name.length == row->length || (row->has_variants && name.length == row->length + 1U &&
                                        strchr("fl", name.at[row->length]));
}

static bool has_parameters(const Reader *r, const LibraryRow *row, const Type *signature) {
  size_t count = strcspn(row->parameters, ".");
  if (signature->count != count || is_variadic(signature) != (row->parameters[count] == '.'))
    return false;
  for (size_t i = 0; i < count; i++)
    if ((type_of(r, signature->fields[i])->kind == KIND_POINTER) == (row->parameters[i] == 'n'))
      return false;
  return !(behaviours[row->kind].flags & ATTR_NO_ALIAS) ||
         type_of(r, signature->element)->kind == KIND_POINTER;
}

void ll_recognise_library(Reader *r, Symbol *symbol, Entity *entity) {
  const LibraryRow *row = rows, *end = rows + COUNT_OF(rows);
  if (symbol->name.length > sizeof row->name || symbol->flags & SYMBOL_MAY_BE_NULL) return;
  while (row != end && (*row->name != *symbol->name.at || !has_name(row, symbol->name))) row++;
  if (row == end || !has_parameters(r, row, type_of(r, entity->signature))) return;
  entity->library = &behaviours[row->kind];
  symbol->flags |= SYMBOL_LIBRARY;
  symbol->heap_role = entity->library->role;
  for (unsigned i = 0; row->parameters[i]; i++) {
    if (strchr("rw", row->parameters[i])) symbol->uncaptured_params |= (uint64_t)1 << i;
    if (strchr("rR", row->parameters[i])) symbol->unwritten_params |= (uint64_t)1 << i;
  }
}
