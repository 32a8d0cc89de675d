#pragma once

#include "prepared/mip_chain.hpp"

namespace scanlight {

/// Changes the alpha of every mip level but the first, so that the same share of each part of the
/// image passes an alpha test at `cutoff` in all of them. The texels are premultiplied.
void keep_alpha_coverage(const MipChain& chain, float cutoff);

}  // namespace scanlight
