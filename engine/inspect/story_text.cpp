// A pixel's story as prose.

#include <iomanip>
#include <locale>
#include <scanlight/error.hpp>
#include <scanlight/explain.hpp>
#include <sstream>

namespace scanlight {
namespace {

template <glm::length_t N, class T>
std::ostream& operator<<(std::ostream& out, const glm::vec<N, T>& vector) {
  for (glm::length_t i = 0; i < N; ++i)
    out << (i == 0 ? "(" : ", ") << vector[i] + T{0};  // no "-0"
  return out << ')';
}

glm::uvec4 bytes_of(Pixel pixel) {
  return {pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255, pixel >> 24};
}

class Storyteller {
 public:
  explicit Storyteller(const PixelStory& story) : story_{story} {
    out_.imbue(std::locale::classic());
    out_ << std::setprecision(4);
  }

  std::string summary() {
    out_ << "Pixel " << story_.pixel << " is " << glm::uvec3{bytes_of(story_.color)};
    if (story_.color >> 24 != 255) out_ << " with alpha " << (story_.color >> 24);
    if (story_.fragments.empty()) out_ << ": nothing covers it, so it is the background";
    out_ << ".\n";
    for (std::size_t i = 0; i < story_.fragments.size(); ++i) {
      out_ << "  ";
      heading(i);
    }
    return out_.str();
  }

  std::string whole() {
    summary();
    if (story_.supersampling > 1) {
      out_ << "It is the mean of " << story_.supersampling * story_.supersampling
           << " samples. This is the story of one, and the screen is measured in samples.\n";
    }
    for (std::size_t i = 0; i < story_.fragments.size(); ++i) {
      out_ << '\n';
      heading(i);
      fragment(story_.fragments[i]);
    }
    if (!story_.fragments.empty()) ending();
    return out_.str();
  }

 private:
  std::ostream& step(const char* name) {
    return out_ << "   " << std::left << std::setw(11) << name;
  }

  void heading(std::size_t index) {
    const FragmentStory& fragment = story_.fragments[index];
    out_ << index + 1 << ". Object " << fragment.span.object;
    if (!fragment.name.empty()) out_ << " \"" << printable(fragment.name) << '"';
    out_ << (fragment.span.is_line ? ", a line of polygon " : ", polygon ") << fragment.span.polygon
         << ", " << fragment.shading << ": " << name_of(fragment.outcome) << '\n';
  }

  void fragment(const FragmentStory& fragment) {
    geometry(fragment);
    if (fragment.outcome == Outcome::clipped) {
      step("Clip") << "This part of it is beyond the near or the far plane, and was cut away.\n";
      return;
    }
    if (fragment.outcome == Outcome::culled) {
      step("Cull") << "It faces away from the camera, and its material is one-sided.\n";
      return;
    }
    if (fragment.from_behind)
      step("Side") << "It is seen from behind, so its normals are reversed.\n";
    span(fragment);
    if (fragment.meets_z_buffer) depth_test(fragment);
    for (const TexelStory& texel : fragment.texels) {
      step("Texture") << "The " << texel.map << " map (" << texel.texture_size.x << 'x'
                      << texel.texture_size.y << ") at texel "
                      << texel.uv * glm::vec2{texel.texture_size} << ", mip level "
                      << texel.mip_level << ", gives " << texel.value << ".\n";
    }
    if (fragment.outcome == Outcome::cut_out)
      step("Alpha") << "Its alpha is below the cut-off, so it leaves a hole.\n";
    if (!fragment.color) return;
    if (!fragment.texels.empty() && !fragment.lighting.empty())
      step("Surface")
          << "The texels change the material, so the numbers below are this pixel's own.\n";
    for (const LightingStory& call : fragment.lighting) lighting(call);
    step("Colour") << recipe(fragment);
    if (fragment.has_shader) out_ << ", then the material's shader";
    if (fragment.fog > 0) out_ << ", then " << fragment.fog << " of the way to the fog's colour";
    out_ << ": " << glm::vec3{*fragment.color};
    if (fragment.outcome == Outcome::blended)
      out_ << " once multiplied by its alpha, " << fragment.color->a;
    out_ << (fragment.outcome == Outcome::covered ? ". A later fragment replaces it.\n" : ".\n");
  }

  static std::string recipe(const FragmentStory& fragment) {
    if (fragment.shading == "wireframe") return "the line's own";
    const std::string blend =
        fragment.lighting.size() > 1 ? ", interpolated from the vertices" : "";
    if (!fragment.lighting.empty()) return "body + highlight + emissive" + blend + ", clamped to 1";
    return "diffuse" + std::string{fragment.values.color ? " * vertex colour" : ""} +
           (fragment.texels.empty() ? "" : " * texel") + " + emissive, clamped to 1";
  }

  void geometry(const FragmentStory& fragment) {
    for (int i = 0; i < (fragment.span.is_line ? 2 : 3); ++i) {
      step(i == 0 ? "Vertices" : "")
          << static_cast<char>('a' + i) << ": model " << fragment.corners[i].model << " -> clip "
          << fragment.corners[i].clip;
      if (!fragment.was_cut)
        out_ << " -> screen " << std::setprecision(6) << fragment.span.screen[i]
             << std::setprecision(4);
      out_ << '\n';
    }
    if (!fragment.was_cut || fragment.outcome == Outcome::clipped) return;
    const auto& [a, b, c] = fragment.span.screen;
    step("Clip") << "It was cut. The piece over this pixel is at " << std::setprecision(6) << a
                 << ", " << b << ", " << c << std::setprecision(4) << ".\n";
  }

  void span(const FragmentStory& fragment) {
    const SpanStory& span = fragment.span;
    step("Scanline") << "Row " << span.y;
    if (!span.is_line)
      out_ << std::setprecision(6) << " crosses its edges at x = " << span.crossings[0].x << " and "
           << span.crossings[1].x << std::setprecision(4);
    out_ << ": a span of pixels " << span.left << " to " << span.right - 1 << ".\n";

    if (!fragment.meets_z_buffer) return;  // then the span carries nothing
    const Interpolated& values = fragment.values;
    step("Here") << "depth " << std::setprecision(7) << values.depth << std::setprecision(4);
    if (story_.perspective) out_ << " (1/w, so " << 1 / values.depth << " away)";
    if (values.color) out_ << ", colour " << *values.color;
    if (values.normal) out_ << ", normal " << *values.normal;
    if (values.uv) out_ << ", uv " << *values.uv;
    out_ << ".\n";
  }

  void depth_test(const FragmentStory& fragment) {
    step("Depth test");
    if (story_.hidden_surfaces != HiddenSurfaces::z_buffer) {
      out_ << "There is none: whatever is drawn last wins.\n";
    } else if (!fragment.old_depth) {
      out_ << "Nothing is here yet, so it passes.\n";
    } else {
      const bool passed = fragment.outcome != Outcome::hidden;
      out_ << "The z-buffer holds " << std::setprecision(7) << *fragment.old_depth
           << std::setprecision(4) << ", which is ";
      if (*fragment.old_depth == fragment.values.depth) {
        out_ << "a tie; the earlier object or triangle wins";
      } else {
        out_ << (passed ? "farther" : "nearer");
      }
      out_ << (passed ? ", so it passes.\n" : ", so it fails.\n");
    }
  }

  void lighting(const LightingStory& call) {
    step("Lighting") << "At " << (call.place.starts_with("vertex") ? "" : "the ") << call.place
                     << ", in view space: P = " << call.position << ", N = " << call.normal;
    if (call.ks != Color{0}) out_ << ", V = " << call.to_eye;
    out_ << '\n';
    step("") << "kd = " << call.kd << ", ks = " << call.ks << ", shininess " << call.shininess
             << ", emissive " << call.emissive << '\n';
    step("") << "ambient    ambient light * ka = " << call.ambient << '\n';
    for (std::size_t i = 0; i < call.lights.size(); ++i) light(call, i);
    step("") << "in all     body (ambient + diffuse) = " << call.body
             << ", highlight = " << call.highlight << '\n';
  }

  void light(const LightingStory& call, std::size_t index) {
    constexpr std::array types{"directional", "point", "spot"};
    const LightStory& light = call.lights[index];
    step("") << "light " << std::setw(5) << index << types[static_cast<std::size_t>(light.type)]
             << ", colour " << light.color << ", L = " << light.to_light << ", falloff "
             << light.falloff << '\n';
    if (light.falloff == 0) {
      step("") << "           its light doesn't reach this point: out of range, outside its cone "
                  "or in shadow\n";
      return;
    }
    step("") << "           N.L = " << light.n_dot_l;
    if (!(light.n_dot_l > 0)) {
      out_ << ": it is behind the surface, and adds nothing\n";
      return;
    }
    out_ << ", so colour * falloff * kd * N.L = " << light.diffuse << '\n';
    if (call.ks == Color{0}) return;
    const bool halfway = story_.highlight == Highlight::halfway;
    step("") << "           " << (halfway ? "H = " : "R = ") << light.mirror
             << (halfway ? ", N.H = " : ", R.V = ") << light.cosine << ", to the power "
             << call.shininess << " is " << light.highlight << '\n';
    if (light.highlight > 0)
      step("") << "           so colour * falloff * ks * that = " << light.specular << '\n';
  }

  void ending() {
    bool blended = false, visible = false;
    for (const FragmentStory& fragment : story_.fragments) {
      blended = blended || fragment.outcome == Outcome::blended;
      visible = visible || fragment.outcome == Outcome::visible;
    }
    out_ << '\n'
         << (visible ? "The visible colour" : "The background")
         << (blended ? ", under the blended ones from far to near" : "")
         << (story_.linear_light ? ", encoded as sRGB" : "")
         << (story_.supersampling > 1 ? ", averaged with the other samples" : "")
         << ", times 255 and rounded, is " << glm::uvec3{bytes_of(story_.color)} << ".\n";
  }

  const PixelStory& story_;
  std::ostringstream out_;
};

}  // namespace

std::string_view name_of(Outcome outcome) {
  constexpr std::array names{"clipped", "culled",  "hidden", "cut out",
                             "covered", "visible", "blended"};
  return names[static_cast<std::size_t>(outcome)];
}

std::string to_text(const PixelStory& story) { return Storyteller{story}.whole(); }
std::string summary_of(const PixelStory& story) { return Storyteller{story}.summary(); }

}  // namespace scanlight
