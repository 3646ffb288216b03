#ifndef FORMAT_JSON_MEMORY_H
#define FORMAT_JSON_MEMORY_H

#include "support/arena.h"
#include <yajl/yajl_parse.h>

// Has YAJL take its memory from an arena, so that an error may jump past it.
yajl_alloc_funcs json_memory(Arena *arena);

#endif
