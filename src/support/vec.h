// A growable array in an arena. A zeroed one is empty. Growing it moves its items.
#ifndef SUPPORT_VEC_H
#define SUPPORT_VEC_H

#include "support/arena.h"

#define VEC(Type)                                                                                  \
  struct {                                                                                         \
    Type *at;                                                                                      \
    uint32_t count, capacity;                                                                      \
  }

typedef VEC(uint32_t) IdVec;

void *vec_grow_storage(Arena *arena, void *items, uint32_t *capacity, size_t needed,
                       size_t item_size);

// Makes room for `needed` items in all.
#define vec_reserve(arena, vec, needed)                                                            \
  (UNLIKELY((size_t)(needed) > (vec)->capacity)                                                    \
       ? (void)((vec)->at = vec_grow_storage(arena, (vec)->at, &(vec)->capacity, needed,           \
                                             sizeof *(vec)->at))                                   \
       : (void)0)
// The item must not itself read or change the vector's count.
#define vec_push(arena, vec, ...)                                                                  \
  (vec_reserve(arena, vec, (size_t)(vec)->count + 1), (vec)->at[(vec)->count] = (__VA_ARGS__),     \
   (void)(vec)->count++)
#define vec_pop(vec) ((vec)->at[--(vec)->count])
#define vec_last(vec) ((vec)->at[(vec)->count - 1])
#define vec_discard(arena, vec)                                                                    \
  (arena_discard(arena, (vec)->at, (vec)->capacity * sizeof *(vec)->at),                           \
   (void)memset(vec, 0, sizeof *(vec)))

// Points `item` at each element of anything with `at` and `count`, which must not grow meanwhile.
#define FOR_EACH(Type, item, list)                                                                 \
  for (__typeof__(Type) *item = (list).at, *item##_end = item ? item + (list).count : item;        \
       item != item##_end; item++)

#endif
