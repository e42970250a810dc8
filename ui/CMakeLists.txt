limn_layer(limn_ui STATIC)
set_target_properties(limn_ui PROPERTIES AUTOMOC ON)
target_link_libraries(limn_ui PUBLIC limn_renderer Qt6::Widgets Qt6::OpenGLWidgets Qt6::Svg)
target_precompile_headers(limn_ui PRIVATE <QtWidgets> <QOpenGLWidget> ${PROJECT_SOURCE_DIR}/core/editing/Workspace.h)
# Widgets spend their time in Qt, and compile much faster like this.
target_compile_options(limn_ui PRIVATE $<$<CXX_COMPILER_ID:GNU>:-O1>)

# The manual travels inside the program. Its images stand apart, since they are slow to compile and seldom change.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
file(GLOB images CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/images/*.png)
qt_add_resources(limn_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${pages})
qt_add_resources(limn_ui manual_images PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${images})
