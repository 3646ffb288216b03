#ifndef SLUICE_GRAPH_H
#define SLUICE_GRAPH_H

#include <sluice/module.h>

#endif
