# Runs inside Assimp's own build, once that has made its target. Most of it shortens that build.
function(adjust_assimp)
  get_target_property(sources assimp SOURCES)

  # Scanlight asks for no post-processing. Only the steps that the readers themselves use stay,
  # and ARMATUREPOPULATE, without which aiBone would lack fields that its header shows us.
  file(STRINGS code/Common/PostStepRegistry.cpp steps REGEX "ASSIMP_BUILD_NO_[A-Z_]+_PROCESS")
  string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z_]+_PROCESS" steps "${steps}")
  list(REMOVE_DUPLICATES steps)
  list(FILTER steps EXCLUDE REGEX "ARMATUREPOPULATE|MAKELEFTHANDED|FLIPUVS|FLIPWINDINGORDER|VALIDATEDS")
  target_compile_definitions(assimp PRIVATE ${steps})
  set(kept ${sources})
  list(FILTER kept INCLUDE REGEX "^PostProcessing/(Armature|ConvertToLH|MakeVerbose|ProcessHelper|ValidateData)")
  list(FILTER sources EXCLUDE REGEX "^PostProcessing/")
  set_target_properties(assimp PROPERTIES SOURCES "${sources};${kept}" UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_sources(assimp PRIVATE contrib/pugixml/src/pugixml.cpp)

  # The files of these folders can be compiled as one, which reads their headers only once.
  list(FILTER sources EXCLUDE REGEX "FBXImporter.cpp|Subdivision.cpp")
  foreach(folder IN ITEMS 3MF AMF Collada Common FBX IFC LWO Obj Ogre Open3DGC openddlparser X3D)
    set(group ${sources})
    list(FILTER group INCLUDE REGEX "(^|/)${folder}/.*cpp$")
    list(TRANSFORM group PREPEND ${PROJECT_SOURCE_DIR}/code/)
    set_source_files_properties(${group} TARGET_DIRECTORY assimp PROPERTIES UNITY_GROUP ${folder})
  endforeach()
  set(headers algorithm functional list map memory set sstream string unordered_map vector)
  list(TRANSFORM headers REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>")
  target_precompile_headers(assimp PRIVATE ${headers})
endfunction()
cmake_language(DEFER CALL adjust_assimp)
