# What a program needs to run in a web page: see page.js.

# Links it as a JavaScript module that the page starts when it is ready.
function(scanlight_web_module target)
  # The code is optimised as it is compiled. Above -O1, linking does it all again, twenty times as slowly.
  target_link_options(${target} PRIVATE -O1 -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINVOKE_RUN=0
    -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sFORCE_FILESYSTEM -sDYNAMIC_EXECUTION=0
    -sEXPORTED_RUNTIME_METHODS=callMain,FS,getExceptionMessage)
endfunction()

# The same program again, for a page that may have threads. A browser starts a worker only once the
# program has stopped to let it, so they are all started beforehand: one for each core that a
# renderer uses, and as many again for loading.
function(scanlight_link_with_threads target)
  foreach(property IN ITEMS LINK_LIBRARIES LINK_OPTIONS RUNTIME_OUTPUT_DIRECTORY)
    get_property(value TARGET ${target} PROPERTY ${property})
    set_property(TARGET ${target}_threads PROPERTY ${property} ${value})
  endforeach()
  target_link_options(${target}_threads PRIVATE -pthread -Wno-pthreads-mem-growth -sDEFAULT_PTHREAD_STACK_SIZE=1MB
    -sPTHREAD_POOL_SIZE=Module.page.workerCount -sPTHREAD_POOL_SIZE_STRICT=2)
endfunction()

# scanlight_program's part for the web. It reads that function's variables.
function(scanlight_web_program target)
  set(here ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  scanlight_web_module(${target})
  set(builds ${target})
  if(NOT arg_NO_THREADS)
    add_executable(${target}_threads $<TARGET_OBJECTS:${target}>)
    set_target_properties(${target}_threads PROPERTIES LINKER_LANGUAGE CXX)
    # Later, as the program may not have been given its libraries yet.
    cmake_language(EVAL CODE "cmake_language(DEFER CALL scanlight_link_with_threads [[${target}]])")
    set_property(GLOBAL APPEND PROPERTY scanlight_programs_in_${arg_PACKAGE} ${target}_threads)
    list(APPEND builds ${target}_threads)
  endif()
  foreach(build IN LISTS builds)
    scanlight_install_module(${build} ${arg_PACKAGE})
  endforeach()

  if(NOT arg_PAGE)
    set(arg_PAGE ${here}/page.html)
  endif()
  if(NOT arg_PAGE_NAME)
    set(arg_PAGE_NAME ${target})
  endif()
  set(program ${target})
  configure_file(${arg_PAGE} ${target}.html @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${target}.html DESTINATION . RENAME ${arg_PAGE_NAME}.html ${in_package})
  install(FILES ${here}/page.js ${here}/page.css ${here}/files.js ${here}/download.js DESTINATION . ${in_package})
  install(CODE "set(program [[${target}]])
                set(assets [[${arg_ASSETS}]])
                include([[${here}/list-downloads.cmake]])" ${in_package})
endfunction()

# As TARGET.js and TARGET.wasm.
function(scanlight_install_module target package)
  set(built $<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>)
  foreach(kind IN ITEMS js wasm)
    install(FILES ${built}.${kind} DESTINATION . RENAME ${target}.${kind} COMPONENT ${package} EXCLUDE_FROM_ALL)
  endforeach()
endfunction()
