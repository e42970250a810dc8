set(CMAKE_UNITY_BUILD OFF) # many tests have helpers of the same name
set(LIMN_TEST_SECONDS 1200 CACHE STRING "How long one test class may run")

# One program for each folder, and one CTest entry for each file in it. `NameTest.cpp` holds the class `NameTest`.
function(limn_test_suite suite)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;HEADERS;LAUNCHER")
    limn_sources(sources ${suite})
    add_executable(${suite}_tests ${sources})
    set_target_properties(${suite}_tests PROPERTIES AUTOMOC ON)
    target_link_libraries(${suite}_tests PRIVATE limn_test_support ${arg_LINK})
    target_precompile_headers(${suite}_tests PRIVATE <QtTest> <QImage> <glm/glm.hpp> ${arg_HEADERS})
    target_compile_options(${suite}_tests PRIVATE ${unoptimized})
    # GCC 12's leak check crashes now and then on the thread-local storage of loaded libraries. Mesa also keeps its
    # compiled code until the process ends, so only the core is checked for leaks.
    set(sanitizer intercept_tls_get_addr=0)
    if(NOT suite STREQUAL core)
        string(APPEND sanitizer :detect_leaks=0)
    endif()
    list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
    foreach(source ${sources})
        get_filename_component(class ${source} NAME_WE)
        add_test(NAME ${suite}.${class}
            COMMAND ${arg_LAUNCHER} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${suite}_tests> ${class})
        # A "3.3" context of Mesa is really 4.5 unless it is held down.
        set_tests_properties(${suite}.${class} PROPERTIES LABELS ${suite} TIMEOUT ${LIMN_TEST_SECONDS} ENVIRONMENT
            "MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330;ASAN_OPTIONS=${sanitizer}")
    endforeach()
endfunction()

set(unoptimized $<IF:$<BOOL:${MSVC}>,/Od,-O0>)
# Wine shows this system's files as the drive Z.
if(WIN32 AND CMAKE_HOST_UNIX)
    set(drive Z:)
endif()

add_subdirectory(support)
limn_test_suite(core LINK draco::draco meshoptimizer::meshoptimizer OpenEXR::OpenEXR)
limn_test_suite(render LINK limn_renderer)
limn_test_suite(cli)
if(WIN32)
    limn_test_suite(ui LINK limn_ui HEADERS <QtWidgets>)
    # Without a lock, one window takes the keyboard from another.
    get_property(window_tests DIRECTORY PROPERTY TESTS)
    list(FILTER window_tests INCLUDE REGEX "^ui\\.")
    set_tests_properties(${window_tests} PROPERTIES RESOURCE_LOCK desktop)
    target_compile_definitions(cli_tests PRIVATE LIMN_PROGRAM="${drive}$<TARGET_FILE:limn_console>")
    return()
endif()
limn_test_suite(ui LINK limn_ui HEADERS <QtWidgets> LAUNCHER ${PROJECT_SOURCE_DIR}/scripts/with-display)

# A second driver, which has no multisampling, finds what only llvmpipe forgives.
add_test(NAME softpipe.OutlineTest COMMAND render_tests OutlineTest hiddenPartsTakeTheirColor fillsAndFades)
add_test(NAME softpipe.EffectsTest COMMAND render_tests EffectsTest hullStaysClosedAtHardEdges fogFollowsHeight
    wireframeDrawsQuadsAtItsWidth seeThroughInflates inkFindsStepsInDepth dissolveRemovesItsAmount)
add_test(NAME softpipe.StandardTest COMMAND render_tests StandardTest aMirrorFollowsFresnel aVolumeFollowsBeersLaw)
add_test(NAME softpipe.LibraryValuesTest COMMAND render_tests LibraryValuesTest numbers colors noises distancesAndTiles)
set_tests_properties(softpipe.OutlineTest softpipe.EffectsTest softpipe.StandardTest softpipe.LibraryValuesTest
    PROPERTIES LABELS softpipe ENVIRONMENT GALLIUM_DRIVER=softpipe)

foreach(scale 1 1.5 2)
    add_test(NAME wayland.ScreenTest.${scale}
        COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-wayland $<TARGET_FILE:ui_tests> ScreenTest)
    set_tests_properties(wayland.ScreenTest.${scale} PROPERTIES LABELS wayland TIMEOUT 600 ENVIRONMENT SCALE=${scale})
endforeach()

target_compile_definitions(cli_tests PRIVATE LIMN_PROGRAM="$<TARGET_FILE:limn>")

add_executable(window_benchmark benchmark/main.cpp benchmark/nodes.cpp ui/Editor.cpp)
target_link_libraries(window_benchmark PRIVATE limn_test_support limn_ui)
target_precompile_headers(window_benchmark REUSE_FROM ui_tests)
target_compile_options(window_benchmark PRIVATE ${unoptimized})

add_executable(keys_benchmark benchmark/keys.cpp)
target_link_libraries(keys_benchmark PRIVATE limn_test_support)
