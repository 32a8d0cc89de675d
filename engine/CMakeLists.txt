find_package(Threads REQUIRED)
find_package(glm CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

# What all the engine's sources share. `cpu` names the namespace that the stages land in.
function(scanlight_engine_sources target cpu)
  scanlight_options(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/engine
                             PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>)
  target_compile_definitions(${target} PRIVATE SCANLIGHT_TARGET=${cpu})
  target_link_libraries(${target} PUBLIC glm::glm PRIVATE hwy::hwy)
endfunction()

# The part of the tiled driver that is built for each instruction set, and here for none.
set(kernel_sources
  tiled/kernels.cpp tiled/layers.cpp tiled/textured_shading.cpp tiled/visible_shading.cpp)

add_library(scanlight_core STATIC
  ${kernel_sources}
  frame/draws.cpp
  frame/maps.cpp
  frame/placement.cpp
  frame/shadow_casters.cpp
  frame/shadow_fit.cpp
  frame/shadow_maps.cpp
  frame/skinning.cpp
  frame/view.cpp
  geometry/billboards.cpp
  geometry/cleaning.cpp
  geometry/clustering.cpp
  geometry/mesh.cpp
  geometry/normals.cpp
  geometry/packing.cpp
  geometry/shapes.cpp
  geometry/tangents.cpp
  geometry/triangulation.cpp
  inspect/debugger.cpp
  inspect/explain.cpp
  inspect/line_of_sight.cpp
  inspect/story_text.cpp
  lanes/cpu_target.cpp
  overlay/font.cpp
  overlay/rectangles.cpp
  overlay/sprites.cpp
  overlay/text.cpp
  prepared/alpha_coverage.cpp
  prepared/map_pairs.cpp
  prepared/mip_chain.cpp
  prepared/prepared_texture.cpp
  renderer/renderer.cpp
  scene/camera.cpp
  scene/camera_controls.cpp
  scene/color.cpp
  scene/frame.cpp
  scene/model.cpp
  scene/scene.cpp
  scene/texture.cpp
  support/cpu_quota.cpp
  support/thread_pool.cpp
  support/validation.cpp
  tiled/tiled_driver.cpp)
add_library(scanlight::core ALIAS scanlight_core)
scanlight_engine_sources(scanlight_core plain)
scanlight_always_optimize(scanlight_core)
scanlight_precompile_headers(scanlight_core)
scanlight_compile_by_folder(scanlight_core)
target_include_directories(scanlight_core SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(scanlight_core PRIVATE meshoptimizer::meshoptimizer Threads::Threads)

# What a student steps through. Only these follow the build type; the rest is always optimised.
# The stepwise driver is built to round as the targets with fused multiply-add do, and as the others.
add_library(scanlight_clip OBJECT pipeline/clip.cpp)
scanlight_engine_sources(scanlight_clip unfused)
if(NOT PROJECT_IS_TOP_LEVEL)
  scanlight_always_optimize(scanlight_clip) # the tiled driver uses it too
endif()
target_sources(scanlight_core PRIVATE $<TARGET_OBJECTS:scanlight_clip>)
foreach(family IN ITEMS fused unfused)
  add_library(scanlight_${family} OBJECT
    stepwise/driver.cpp inspect/breakpoint.cpp inspect/descriptions.cpp inspect/false_colors.cpp
    inspect/lighting_story.cpp inspect/pixel_history.cpp inspect/stepwise_builds.cpp)
  scanlight_engine_sources(scanlight_${family} ${family})
  scanlight_compile_by_folder(scanlight_${family})
  target_sources(scanlight_core PRIVATE $<TARGET_OBJECTS:scanlight_${family}>)
endforeach()
target_compile_definitions(scanlight_fused PRIVATE SCANLIGHT_FUSED)
target_sources(scanlight_fused PRIVATE inspect/picking.cpp inspect/replay.cpp)

# The tiled driver's kernels again for each instruction set. No -m flags: see lanes/target.hpp.
if(EMSCRIPTEN)
  set(known_targets wasm)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set(known_targets avx512 avx2 sse4)
  if(MSVC)
    list(REMOVE_ITEM known_targets avx512) # Highway leaves it out for that compiler
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ARM64")
  set(known_targets neon)
endif()
set(SCANLIGHT_CPU_TARGETS "${known_targets}" CACHE STRING "Instruction sets to build, besides scalar")

# Compiles a target's sources with the lanes of one instruction set.
function(scanlight_wide_sources target cpu)
  string(TOUPPER ${cpu} name)
  string(REPLACE AVX512 AVX3 highway_name HWY_${name})
  scanlight_engine_sources(${target} ${cpu})
  scanlight_always_optimize(${target})
  # Let GCC keep large structs of vectors in registers.
  target_compile_options(${target} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=4096>)
  target_compile_definitions(${target} PRIVATE
    SCANLIGHT_WIDE HWY_COMPILE_ONLY_STATIC "HWY_BASELINE_TARGETS=(${highway_name}|HWY_SCALAR)")
  if(cpu STREQUAL neon)
    # GCC gives implicit constructors no target. It never emits these extra instructions unasked.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-march=armv8-a+crypto>)
  endif()
endfunction()

foreach(cpu IN LISTS SCANLIGHT_CPU_TARGETS)
  string(TOUPPER ${cpu} name)
  add_library(scanlight_${cpu} OBJECT ${kernel_sources})
  scanlight_wide_sources(scanlight_${cpu} ${cpu})
  target_sources(scanlight_core PRIVATE $<TARGET_OBJECTS:scanlight_${cpu}>)
  target_compile_definitions(scanlight_core PRIVATE SCANLIGHT_HAS_${name})
endforeach()

add_library(scanlight_all INTERFACE)
add_library(scanlight::scanlight ALIAS scanlight_all)
target_link_libraries(scanlight_all INTERFACE scanlight_core)

if(SCANLIGHT_IO)
  add_subdirectory(io)
endif()
if(SCANLIGHT_WINDOW)
  add_subdirectory(window)
endif()
