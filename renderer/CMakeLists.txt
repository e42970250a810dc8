limn_layer(limn_renderer)
target_link_libraries(limn_renderer PUBLIC limn_core PRIVATE PkgConfig::epoxy)
target_precompile_headers(limn_renderer PRIVATE <epoxy/gl.h> <QtCore> <QImage> <glm/glm.hpp>)
