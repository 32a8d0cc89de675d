# Runs as a web program is installed. Joins the files in the folder `assets` into PROGRAM.data, and
# writes PROGRAM.json: the sizes that the progress bar needs, and where each asset is in that file.
set(base "${CMAKE_INSTALL_PREFIX}/${program}")

set(builds)
foreach(build IN ITEMS "${program}" "${program}_threads")
  if(EXISTS "${CMAKE_INSTALL_PREFIX}/${build}.wasm")
    file(SIZE "${CMAKE_INSTALL_PREFIX}/${build}.wasm" size)
    list(APPEND builds "{\"name\": \"${build}\", \"size\": ${size}}")
  endif()
endforeach()

set(names)
set(entries)
if(assets)
  file(GLOB_RECURSE names FOLLOW_SYMLINKS RELATIVE "${assets}" "${assets}/*")
endif()
foreach(name IN LISTS names)
  file(SIZE "${assets}/${name}" size)
  string(REGEX REPLACE "[\"\\]" "\\\\\\0" name "${name}")
  list(APPEND entries "{\"name\": \"${name}\", \"size\": ${size}}")
endforeach()
if(names)
  list(TRANSFORM names PREPEND ./)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E cat ${names} WORKING_DIRECTORY "${assets}"
                  OUTPUT_FILE "${base}.data" COMMAND_ERROR_IS_FATAL ANY)
endif()

list(JOIN builds ", " builds)
list(JOIN entries ",\n  " entries)
file(WRITE "${base}.json" "{\"builds\": [${builds}],\n \"assets\": [${entries}]}\n")
