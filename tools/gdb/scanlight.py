"""Makes gdb pleasant in Scanlight: vectors print on one line, and `step` stays in the pipeline."""

import re

import gdb


def number(value):
    is_float = value.type.strip_typedefs().code == gdb.TYPE_CODE_FLT
    return "%.6g" % float(value) if is_float else str(int(value))


def in_brackets(values):
    return "(" + ", ".join(number(value) for value in values) + ")"


def glm_vector(value):
    return in_brackets(value[name] for name in "xyzw"[: int(value.type.strip_typedefs().template_argument(0))])


def glm_matrix(value):
    count = int(value.type.strip_typedefs().template_argument(0))
    return "columns " + " ".join(glm_vector(value["value"][i]) for i in range(count))


def screen_vertex(value):
    return "pixel (%g, %g), depth %s" % (int(value["x"]) / 256, int(value["y"]) / 256, number(value["depth"]))


def plane(value):
    return "%s + %s * across + %s * down" % tuple(number(value[name]) for name in ("value", "d_dx", "d_dy"))


def sample(value):
    return "color 0x%08X, depth %s" % (int(value["color"]) & 0xFFFFFFFF, number(value["depth"]))


def array(value):
    count = int(value.type.strip_typedefs().template_argument(1))
    return "{" + "; ".join(str(value["_M_elems"][i]) for i in range(count)) + "}"


FORMATS = [
    (r"std::array<.*, [23](ul)?>$", array),
    (r"scanlight::\w+::Sample$", sample),
    (r"glm::vec<", glm_vector),
    (r"glm::mat<", glm_matrix),
    (r"scanlight::\w+::Vec3<float>$", lambda value: in_brackets(value[name] for name in "xyz")),
    (r"scanlight::\w+::ScreenVertex<float>$", screen_vertex),
    (r"scanlight::\w+::Plane<float>$", plane),
]


class Printer:
    def __init__(self, describe, value):
        self.describe, self.value = describe, value

    def to_string(self):
        return self.describe(self.value)


def find_printer(value):
    if value.type.code == gdb.TYPE_CODE_REF:
        value = value.referenced_value()
    name = value.type.strip_typedefs().unqualified().tag or ""
    for pattern, describe in FORMATS:
        if re.match(pattern, name):
            return Printer(describe, value)
    return None


gdb.pretty_printers.append(find_printer)

# Arithmetic and plumbing, which have nothing to teach.
for skipped in ("-rfu ^(std|glm|__gnu_cxx)::", "-gfi /usr/include/*", "-gfi /usr/include/c++/*/*", "-gfi /usr/include/c++/*/bits/*",
                "-gfi engine/lanes/*", "-gfi engine/prepared/*", "-gfi engine/inspect/*", "-fi draw.hpp", "-fi varyings.hpp", "-fi frame/surface.hpp",
                "-fi frame/maps.hpp", "-fi stepwise/triangle.hpp", "-fi watcher.hpp", "-fi canvas.hpp"):
    gdb.execute("skip " + skipped, to_string=True)

gdb.execute("set print pretty on")
gdb.execute("set print thread-events off")
gdb.execute("set pagination off")
