#include "api/ready.h"

sl_status module_ready(Module *module) {
  return module && !module->broken ? SL_OK : SL_ERROR_ARGUMENT;
}
