#ifndef SLUICE_IR_H
#define SLUICE_IR_H

#include <sluice/module.h>

#endif
