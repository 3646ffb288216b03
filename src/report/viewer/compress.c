#include "report/viewer/compress.h"

#include "support/trap.h"
#include <libdeflate.h>
#include <resolv.h>

enum { LEVEL = 5 }; // higher ones save little, at several times the cost

void write_compressed(Out *out, Arena *scratch, Str text) {
  size_t size = libdeflate_zlib_compress_bound(NULL, text.length);
  unsigned char *bytes = arena_alloc(scratch, size);
  struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
  if (!compressor) trap_raise(scratch->context, SL_ERROR_MEMORY);
  size = libdeflate_zlib_compress(compressor, text.at, text.length, bytes, size);
  libdeflate_free_compressor(compressor);

  size_t length = (size + 2) / 3 * 4;
  b64_ntop(bytes, size, out_reserve(out, length + 1), length + 1);
  out->cursor += length;
}
