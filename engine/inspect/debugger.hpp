#pragma once

namespace scanlight {

/// Without one, stopping would end the program.
[[nodiscard]] bool debugger_is_attached();

}  // namespace scanlight
