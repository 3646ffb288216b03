# A short front for CMake.
#
#   make            build/sluice, optimised
#   make demo       analyse, optimise and run an example
#   make test       all tests; TESTS=REGEX picks some
#   make bench      all benchmarks, with each target met or missed; BENCHES="NAME..." picks some
#   make fuzz       fuzz each reader for FUZZ_SECONDS
#   make lint       format, include directions, clang-tidy, ShellCheck, flake8, ESLint and tsc
#   make install    into PREFIX; BRIL_TOOLS=ON adds bril2json, bril2txt, brili and brilck
#   make package    a .deb and a tarball, in build/
#
# On Debian, all but `make` and `make install` first install the packages that they lack.

PREFIX ?= /usr/local
BRIL_TOOLS ?= OFF
FUZZ_SECONDS ?= 1200
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

MAKEFLAGS += --no-print-directory
configure = cmake -S . -B build --log-level=WARNING -DSLUICE_LTO=ON $(CMAKE_FLAGS)
build = cmake --build build -j $(JOBS)

.PHONY: all demo test bench fuzz lint install package clean
.NOTPARALLEL:

all:
	@scripts/dependencies.sh --check build
	@$(configure)
	@$(build) --target sluice

demo:
	@scripts/dependencies.sh build
	@$(MAKE) all
	@scripts/demo.sh

test:
	@scripts/dependencies.sh build test
	@$(configure) -DSLUICE_TESTS=ON
	@$(build)
	@scripts/test.sh build -j $(JOBS) $(if $(TESTS),-R '$(TESTS)')

bench:
	@scripts/dependencies.sh build test bench
	@$(configure) -DSLUICE_TESTS=ON
	@$(build)
	python3 bench/run.py $(BENCHES)

fuzz:
	@scripts/dependencies.sh build fuzz
	@$(MAKE) all
	scripts/fuzz.sh -max_total_time=$(FUZZ_SECONDS)

lint:
	@scripts/dependencies.sh build test lint
	@$(configure) -DSLUICE_TESTS=ON
	scripts/lint.sh

install:
	@scripts/dependencies.sh --check build
	@$(configure) -DSLUICE_BRIL_TOOLS=$(BRIL_TOOLS)
	@$(build) --target sluice_manual sluice_shared
	cmake --install build --prefix '$(PREFIX)'

package:
	@scripts/dependencies.sh build package
	@$(configure) -DSLUICE_BRIL_TOOLS=$(BRIL_TOOLS)
	@$(build) --target sluice_manual sluice_shared
	cd build && cpack

clean:
	rm -rf build build-*
