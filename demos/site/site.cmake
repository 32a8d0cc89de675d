# The static site: the viewer, the game and the lessons, each with a page.
set(site ${CMAKE_CURRENT_LIST_DIR})
set(in_site COMPONENT site EXCLUDE_FROM_ALL)

add_executable(viewer viewer/browser/main.cpp)
scanlight_options(viewer)
target_link_libraries(viewer PRIVATE scanlight_viewer)
scanlight_program(viewer PACKAGE site ASSETS ../assets PAGE ${site}/viewer.html PAGE_NAME index)

add_executable(reader viewer/browser/reader.cpp)
scanlight_options(reader)
target_compile_definitions(reader PRIVATE SCANLIGHT_TARGET=plain)
target_link_libraries(reader PRIVATE scanlight_settings workerfs.js)
scanlight_web_module(reader)
scanlight_install_module(reader site)
add_dependencies(viewer reader)

scanlight_program(ember_run PACKAGE site PAGE ${site}/game.html PAGE_NAME game)

# A lesson's text is the comment that its source begins with. An indented paragraph is a formula.
function(read_lesson source)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  string(REGEX MATCH "^(//[^\n]*\n)+" text "${text}")
  string(REGEX REPLACE "// ?" "" text "${text}")
  string(REPLACE "&" "&amp;" text "${text}")
  string(REPLACE "<" "&lt;" text "${text}")
  string(REGEX MATCH "^([^\n]*)\\.\n\n(.*)" text "${text}")
  set(title "${CMAKE_MATCH_1}" PARENT_SCOPE)
  string(REPLACE "\n\n" "</p>\n<p>" text "<p>${CMAKE_MATCH_2}</p>")
  string(REGEX REPLACE "<p>(  [^<]*)</p>" "<pre>\\1</pre>" text "${text}")
  set(text "${text}" PARENT_SCOPE)
endfunction()

set(contents)
foreach(source IN LISTS lessons)
  get_filename_component(name ${source} NAME_WE)
  read_lesson(${source})
  # Their pictures are too small to gain from threads.
  scanlight_program(lesson_${name} PACKAGE site PAGE ${site}/lesson.html NO_THREADS)
  string(APPEND contents "\n    <li><a href=\"lesson_${name}.html\">${title}</a></li>")
endforeach()
configure_file(${site}/lessons.html lessons.html @ONLY)

install(FILES ${CMAKE_CURRENT_BINARY_DIR}/lessons.html ${site}/site.css ${site}/story-page.js
              viewer/browser/reader-link.js viewer/browser/reader-worker.js viewer/browser/viewer-page.js
        DESTINATION . ${in_site})
scanlight_archive(site site)
