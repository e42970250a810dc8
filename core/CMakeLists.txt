limn_layer(limn_core STATIC)
set_target_properties(limn_core PROPERTIES AUTOMOC ON)
target_link_libraries(limn_core PUBLIC Qt6::Core Qt6::Gui Qt6::Concurrent glm::glm PRIVATE assimp::assimp)
target_link_libraries(limn_core PRIVATE PkgConfig::glslang glslang-default-resource-limits)
target_link_directories(limn_core PUBLIC ${glslang_LIBRARY_DIRS})
target_link_libraries(limn_core PRIVATE PkgConfig::tinygltf PkgConfig::stb draco::draco meshoptimizer::meshoptimizer OpenEXR::OpenEXR)
# Debian's Draco exports a tinygltf of its own, with other layouts. Options precede libraries, so the real one wins.
if(NOT WIN32)
    target_link_options(limn_core INTERFACE LINKER:--push-state,--no-as-needed,${tinygltf_LINK_LIBRARIES},--pop-state)
endif()
file(RELATIVE_PATH data /${CMAKE_INSTALL_BINDIR} /${LIMN_DATA_DIR})
target_compile_definitions(limn_core PRIVATE LIMN_DATA_FROM_PROGRAM="${data}")
target_precompile_headers(limn_core PRIVATE <QtCore> <QImage> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)
# It saves a third of a full build, but a change to one of these then rebuilds all, and a missing include goes unseen.
option(LIMN_PRECOMPILE_CORE "Precompile the core's most used headers" OFF)
if(LIMN_PRECOMPILE_CORE)
    target_precompile_headers(limn_core PRIVATE stage/Stage.h shader/Tree.h)
endif()

# Built-in files travel inside the program, so that it runs from anywhere.
file(GLOB_RECURSE built_in CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/resources/*)
list(FILTER built_in EXCLUDE REGEX /resources/desktop/)
qt_add_resources(limn_core built_in PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${built_in})

if(MSVC)
    return()
endif()

# glslang has no type information for its classes.
set_source_files_properties(codegen/GlslCheck.cpp PROPERTIES COMPILE_OPTIONS -fno-rtti SKIP_PRECOMPILE_HEADERS ON)

# In a unity build GCC takes this file for a header, and objects to its anonymous namespace.
set_source_files_properties(project/ProjectDelta.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Every new project needs a panorama, and without optimization that takes seconds.
set_source_files_properties(scene/Panorama.cpp scene/BuiltInPanoramas.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
