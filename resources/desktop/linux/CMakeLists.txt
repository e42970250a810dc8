# The desktop's files, and the .deb.
set(data ${CMAKE_INSTALL_DATADIR})
set(built ${CMAKE_CURRENT_BINARY_DIR})
configure_file(limn.1 limn.1 @ONLY)
configure_file(org.limn.Limn.metainfo.xml org.limn.Limn.metainfo.xml @ONLY)

install(FILES limn.desktop DESTINATION ${data}/applications)
install(FILES limn.xml DESTINATION ${data}/mime/packages)
install(FILES ../../icons/limn.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES ${built}/org.limn.Limn.metainfo.xml DESTINATION ${data}/metainfo)
install(FILES ${built}/limn.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
# glslang is linked into the program, so its notices go with it.
install(FILES ${glslang_PREFIX}/share/doc/glslang-dev/copyright DESTINATION ${documents} RENAME LICENSE.glslang OPTIONAL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME limn)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The Limn contributors")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_PACKAGE_DESCRIPTION "Load a model, outline its objects, stack effects and edit their shaders live.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, and so is not found in the program: drivers, Qt's plugins and a font.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libegl1, libgl1, libgl1-mesa-dri, qt6-qpa-plugins, qt6-wayland, qt6-image-formats-plugins, libqt6svg6, fonts-dejavu-core")
# From Debian 13, the plugins that draw SVG icons are a package of their own.
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.8)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", qt6-svg-plugins")
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, fonts-inter, shared-mime-info")
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
