#pragma once

#include "prepared/mip_chain.hpp"

namespace scanlight {

/// The alpha test that the smaller levels are made for. It is midway, whatever the material's own
/// is, because only there does filtering neither swell a hard edge nor eat into it.
inline constexpr float mip_alpha_cutoff = 0.5f;

/// Changes the alpha of every mip level but the first. In each part of the image, the share that
/// passes `mip_alpha_cutoff` is then the share of the first level that passes `cutoff`. The texels
/// are premultiplied.
void keep_alpha_coverage(const MipChain& chain, float cutoff);

}  // namespace scanlight
