# Found by find_package(sluice). Gives sluice::sluice (the same as sluice::static), sluice::shared
# and sluice::program.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/sluice-targets.cmake)
