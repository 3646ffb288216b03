#ifndef SLUICE_BRIL_H
#define SLUICE_BRIL_H

#include <sluice/module.h>

#endif
