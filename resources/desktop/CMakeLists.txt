# What is installed beside the program. That holds its built-in files and its manual, so it runs from any folder.
install(DIRECTORY ../examples DESTINATION ${LIMN_DATA_DIR})
if(WIN32)
    set(documents .)
else()
    set(documents ${CMAKE_INSTALL_DATADIR}/doc/limn)
    add_subdirectory(linux)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${documents})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/LICENSE
    DESTINATION ${documents})
