#pragma once

#include <cerrno>
#include <scanlight/error.hpp>
#include <system_error>

namespace scanlight {

/// Throws the system's reason for the call that has just failed, such as "Permission denied".
[[noreturn]] inline void throw_errno() { throw Error{std::generic_category().message(errno)}; }

}  // namespace scanlight
