"""The C and C++ programs of c_programs.py, built for wasm32-wasi."""

import re
import subprocess

import c_programs
import harness

TARGET = "--target=wasm32-wasi"
EMULATED = {"process-clocks": "PROCESS_CLOCKS", "signal": "SIGNAL", "mman": "MMAN"}
FLAGS = [
    TARGET,
    "-fno-exceptions",
    f"-I{harness.ROOT / 'bench/wasi'}",
    "-idirafter",
    "/usr/include",
]
FLAGS += [f"-D_WASI_EMULATED_{macro}" for macro in EMULATED.values()]
LIBRARIES = [f"-lwasi-emulated-{name}" for name in EMULATED] + ["-lc-printscan-long-double"]


def find_tools():
    """LLVM 19's, by name, or None if the tool chain is not whole."""
    variables = {"opt": "OPT", "llc": "LLC", "clang": "CLANG", "clang++": "CLANGXX"}
    tools = {
        name: harness.find_peer(variable, f"{name}-19") for name, variable in variables.items()
    }
    others = [harness.find_peer("", name) for name in ("node", "wasm-objdump", "wasm-ld-19")]
    return tools if all([*tools.values(), *others]) else None


def front_end(tools, program):
    """Its modules, or None if it needs more than WASI has."""
    try:
        return c_programs.front_end(
            tools["clang"], program, [*FLAGS, "-fno-caret-diagnostics", "-ferror-limit=1"]
        )
    except subprocess.CalledProcessError:
        return None


def link(tools, objects, target):
    """Returns whether that could be done."""
    argv = [
        tools["clang++"],
        TARGET,
        *objects,
        *LIBRARIES,
        "-Wl,-z,stack-size=8388608",
        "-o",
        target,
    ]
    return subprocess.run(argv, stderr=subprocess.DEVNULL).returncode == 0


def code_bytes(objects):
    headers = harness.output(["wasm-objdump", "-h", *objects])
    return sum(int(size, 16) for size in re.findall(r"^ *Code .*size=(0x\w+)", headers, re.M))
