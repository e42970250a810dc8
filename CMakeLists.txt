cmake_minimum_required(VERSION 3.25)
project(Limn VERSION 0.1.0 DESCRIPTION "Material and effect editor" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets OpenGLWidgets Svg Concurrent Test)
find_package(glm REQUIRED)
find_package(assimp REQUIRED)
# Not through pkg-config, whose file for Draco has relative paths in Debian 13.
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(PkgConfig REQUIRED)
# Debian's CMake package of glslang also demands its command-line tools.
pkg_check_modules(glslang REQUIRED IMPORTED_TARGET glslang)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

# On Windows the program, its libraries and its files share one folder.
if(WIN32)
    set(CMAKE_INSTALL_BINDIR .)
    set(LIMN_DATA_DIR .)
    set(LIMN_OTHER_SYSTEM Linux)
else()
    include(GNUInstallDirs)
    set(LIMN_DATA_DIR ${CMAKE_INSTALL_DATADIR}/limn)
    set(LIMN_OTHER_SYSTEM Windows)
endif()

if(MSVC)
    add_compile_options(/W3 /bigobj /Zc:preprocessor)
else()
    add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
endif()
if(WIN32)
    add_compile_definitions(NOMINMAX)
    # The parsers' limits on nesting count on a stack of 8 MiB, as Linux gives.
    add_link_options($<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>)
endif()
add_compile_definitions(QT_NO_FOREACH GLM_ENABLE_EXPERIMENTAL LIMN_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})

# The source files below a folder. A name that ends in Linux or Windows is for that system alone.
function(limn_sources result folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    list(FILTER sources EXCLUDE REGEX "${LIMN_OTHER_SYSTEM}(Test)?\\.cpp$")
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# A library of the current folder's files. In a unity build, those of one subfolder are compiled together, unless
# their `using` lines differ and so could clash. A system's own file stays apart, with its macros.
function(limn_layer name type)
    limn_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
    add_library(${name} ${type} ${sources})
    set_target_properties(${name} PROPERTIES UNITY_BUILD_MODE GROUP)
    list(FILTER sources EXCLUDE REGEX "(Linux|Windows)\\.cpp$|\\.h$")
    foreach(source ${sources})
        file(STRINGS ${source} usings REGEX "^using ")
        string(MD5 digest "${usings}")
        string(SUBSTRING ${digest} 0 6 digest)
        get_filename_component(folder ${source} DIRECTORY)
        file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
        string(MAKE_C_IDENTIFIER ${folder}_${digest} group)
        if(CMAKE_CXX_COMPILER_ID STREQUAL Clang) # its analyzer enters included sources only under this name
            string(PREPEND group UnifiedSource_)
        endif()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

add_subdirectory(core)
add_subdirectory(renderer)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(resources/desktop)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
