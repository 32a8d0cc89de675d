# scanlight_package(TARGET [ASSETS FOLDER] [CONSOLE]) gives a program its assets and its packages.
# docs/platforms.md describes it. Each package is a component of `cmake --install`.
include_guard(GLOBAL)
include(${CMAKE_CURRENT_LIST_DIR}/web-program.cmake)

function(scanlight_package target)
  scanlight_program(${target} PACKAGE ${target} PAGE_NAME index ${ARGN})
  file(GLOB own_notices LICEN[CS]E* COPYING*)
  install(FILES ${own_notices} DESTINATION . COMPONENT ${target} EXCLUDE_FROM_ALL)
  scanlight_archive(${target} ${target})
  if(SCANLIGHT_LICENCES)
    return()
  endif()

  # This is an ordinary build. Each package needs another, with other compilers and libraries.
  set(command ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../package)
  foreach(platform IN ITEMS linux windows web)
    if(EXISTS ${command})
      add_custom_target(${target}_${platform} USES_TERMINAL VERBATIM
        COMMAND ${command} ${CMAKE_SOURCE_DIR} ${platform} --build=${CMAKE_BINARY_DIR})
    else()
      add_custom_target(${target}_${platform} VERBATIM
        COMMAND ${CMAKE_COMMAND} -E echo
          "This needs Scanlight's source. From there, run: tools/package ${CMAKE_SOURCE_DIR} ${platform}"
        COMMAND ${CMAKE_COMMAND} -E false)
    endif()
  endforeach()
endfunction()

# Puts a program in a package, which may hold others.
function(scanlight_program target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "CONSOLE;NO_THREADS" "PACKAGE;ASSETS;PAGE;PAGE_NAME" "")
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "Usage: scanlight_package(${target} [ASSETS FOLDER] [CONSOLE])")
  endif()
  set(in_package COMPONENT ${arg_PACKAGE} EXCLUDE_FROM_ALL)
  if(arg_ASSETS)
    get_filename_component(arg_ASSETS ${arg_ASSETS} ABSOLUTE)
    if(NOT IS_DIRECTORY ${arg_ASSETS})
      message(FATAL_ERROR "The assets of ${target} are to be in ${arg_ASSETS}, but that is not a folder")
    endif()
  endif()
  set_property(GLOBAL APPEND PROPERTY scanlight_programs_in_${arg_PACKAGE} ${target})
  if(EMSCRIPTEN)
    scanlight_web_program(${target})
    return()
  endif()

  install(TARGETS ${target} RUNTIME DESTINATION . ${in_package})
  if(arg_ASSETS)
    install(DIRECTORY ${arg_ASSETS}/ DESTINATION assets ${in_package})
    add_custom_target(${target}_assets VERBATIM
      COMMAND ${CMAKE_COMMAND} -Dfrom=${arg_ASSETS} -Dto=$<TARGET_FILE_DIR:${target}>/assets
              -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/copy-assets.cmake)
    add_dependencies(${target} ${target}_assets)
  endif()
  scanlight_windows_manifest(${target})
  if(MINGW AND SCANLIGHT_LICENCES AND NOT arg_CONSOLE)
    set_target_properties(${target} PROPERTIES WIN32_EXECUTABLE ON) # it opens no console
  endif()
endfunction()

function(scanlight_windows_manifest target)
  if(MSVC)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows.manifest)
  elseif(WIN32)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows.rc)
  endif()
endfunction()

# Adds the target NAME_package, which writes a package's folder and its archive, both called
# FILE_NAME-PLATFORM. Only a build from tools/platforms has libraries that can be given away whole,
# and it names their licences in SCANLIGHT_LICENCES.
function(scanlight_archive name file_name)
  if(NOT SCANLIGHT_LICENCES)
    return()
  endif()
  install(DIRECTORY ${SCANLIGHT_LICENCES}/ DESTINATION licences COMPONENT ${name} EXCLUDE_FROM_ALL)
  set(output ${CMAKE_BINARY_DIR})
  if(SCANLIGHT_PACKAGES)
    set(output ${SCANLIGHT_PACKAGES})
  endif()

  set(tar ${CMAKE_COMMAND} -E tar)
  if(EMSCRIPTEN)
    set(folder ${file_name}-web)
    # itch.io wants index.html at the top of the zip.
    set(pack ${CMAKE_COMMAND} -E chdir ${folder} ${tar} cf ../${folder}.zip --format=zip .)
  elseif(WIN32)
    set(folder ${file_name}-windows)
    set(pack ${tar} cf ${folder}.zip --format=zip ${folder})
  else()
    set(folder ${file_name}-linux)
    set(pack ${tar} czf ${folder}.tar.gz ${folder})
  endif()
  add_custom_target(${name}_package WORKING_DIRECTORY ${output} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
    COMMAND ${CMAKE_COMMAND} --install ${CMAKE_BINARY_DIR} --component ${name} --prefix ${output}/${folder}
            $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:--strip>
    COMMAND ${pack} COMMAND_EXPAND_LISTS)
  get_property(programs GLOBAL PROPERTY scanlight_programs_in_${name})
  add_dependencies(${name}_package ${programs})
  if(NOT TARGET packages)
    add_custom_target(packages)
  endif()
  add_dependencies(packages ${name}_package)
endfunction()
