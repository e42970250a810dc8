limn_layer(limn_core)
set_target_properties(limn_core PROPERTIES AUTOMOC ON)
target_link_libraries(limn_core PUBLIC Qt6::Core Qt6::Gui Qt6::Concurrent glm::glm PRIVATE assimp::assimp PkgConfig::stb)
target_precompile_headers(limn_core PRIVATE <QtCore> <QImage> <glm/glm.hpp> <glm/gtc/quaternion.hpp>)

# Built-in files travel inside the program, so that it runs from anywhere.
file(GLOB_RECURSE built_in CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(limn_core built_in PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${built_in})
