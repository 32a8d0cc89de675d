#pragma once

#include <SDL.h>

#include <memory>
#include <scanlight/error.hpp>
#include <string>

namespace scanlight {

template <class T>
using SdlPointer = std::unique_ptr<T, void (*)(T*)>;

/// Throws an Error with SDL's reason.
[[noreturn]] inline void throw_sdl_error(const char* what) {
  throw Error{std::string{"can't "} + what + ": " + SDL_GetError()};
}

}  // namespace scanlight
