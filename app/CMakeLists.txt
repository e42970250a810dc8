limn_layer(limn_app OBJECT)
target_link_libraries(limn_app PUBLIC limn_ui)
target_precompile_headers(limn_app PRIVATE <QtCore> <QImage> <glm/glm.hpp>)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_executable(limn WIN32)
set(programs limn)

if(WIN32)
    # A Windows program either has a console or opens none, so there are two. A shell prefers limn.com to limn.exe.
    add_executable(limn_console)
    set_target_properties(limn_console PROPERTIES OUTPUT_NAME limn SUFFIX .com PDB_NAME limn_console
        ARCHIVE_OUTPUT_NAME limn_console)
    list(APPEND programs limn_console)
    enable_language(RC)
    configure_file(../resources/desktop/windows/limn.rc limn.rc @ONLY)
endif()

foreach(program ${programs})
    target_link_libraries(${program} PRIVATE limn_app)
    if(WIN32)
        target_sources(${program} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/limn.rc)
        target_link_options(${program} PRIVATE $<$<BOOL:${MSVC}>:/MANIFEST:NO>)
    endif()
endforeach()
install(TARGETS ${programs} RUNTIME DESTINATION ${CMAKE_INSTALL_BINDIR})
