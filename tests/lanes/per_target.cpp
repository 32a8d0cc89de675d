// Compiled once for each CPU target, as the tiled driver's kernels are.

#include "lanes/lanewise.hpp"
#include "lanes/loop_checks.hpp"

SCANLIGHT_BEGIN_TARGET

test::Operations operations() { return {lanewise_operations(), loop_checks()}; }

SCANLIGHT_END_TARGET
