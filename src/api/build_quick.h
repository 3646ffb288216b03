// Short cuts for the calls that make most of a typed module. Setting a trap and checking types in
// general cost several times as much as adding an instruction. So each of these takes only the case
// that is plainly right and needs no memory, and otherwise returns NONE for the usual way to
// decide.
#ifndef API_BUILD_QUICK_H
#define API_BUILD_QUICK_H

#include <sluice/typed.h>

sl_value quick_integer(const sl_builder *builder, sl_type type, int64_t number);
sl_value quick_binary(const sl_builder *builder, sl_op op, sl_value left, sl_value right);
sl_value quick_compare(const sl_builder *builder, unsigned outcomes, sl_value left, sl_value right);
sl_value quick_copy(const sl_builder *builder, sl_value value);
sl_value quick_assign(const sl_builder *builder, sl_value variable, sl_value value);
sl_value quick_element(const sl_builder *builder, sl_type element, sl_value address,
                       sl_value index);
sl_value quick_load(const sl_builder *builder, sl_type type, sl_value address);
sl_inst quick_store(const sl_builder *builder, sl_value address, sl_value value);

#define TRY_QUICKLY(call)                                                                          \
  do {                                                                                             \
    uint32_t quickly_made = (call);                                                                \
    if (quickly_made != SL_NONE) return quickly_made;                                              \
  } while (0)

#endif
