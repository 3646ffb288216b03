// The calls of each function, for passes that change what crosses them.
#ifndef PASS_CALL_CALL_SITES_H
#define PASS_CALL_CALL_SITES_H

#include "pass/pass.h"

typedef struct {
  Function *caller;
  InstId id;
} CallSite;

typedef VEC(CallSite) CallSiteVec;

typedef struct {
  CallGraph graph;
  CallSiteVec *of; // by symbol: the plain calls of a body that they are sure to run
} CallSites;

// In the pass's scratch arena. False if some body has not been read.
bool call_sites_find(PassRun *run, CallSites *sites);

// Whether those are all the uses that the function can ever have, and there are some.
bool has_only_known_calls(const PassRun *run, const CallSites *sites, SymbolId symbol);

#endif
