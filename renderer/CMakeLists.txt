limn_layer(limn_renderer STATIC)
target_link_libraries(limn_renderer PUBLIC limn_core PRIVATE PkgConfig::epoxy $<$<BOOL:${WIN32}>:opengl32>)
target_precompile_headers(limn_renderer PRIVATE <epoxy/gl.h> <QtCore> <QImage> <glm/glm.hpp>)
