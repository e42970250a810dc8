#pragma once

#include "core/frame/Planner.h"
#include "renderer/HeadlessContext.h"
#include "renderer/Still.h"
#include "tests/support/Folder.h"

#include <QJsonArray>

namespace limn::test {

/// A rendered image, read in linear light with y up, as shaders see it.
struct Picture {
    QImage image;

    glm::ivec2 size() const { return {image.width(), image.height()}; }
    glm::vec3 at(const glm::vec2& pixel) const;
    float alphaAt(const glm::vec2& pixel) const;
    /// Calls `visit` with the center of each pixel.
    void forEachPixel(const std::function<void(const glm::vec2&)>& visit) const;
    /// Of all pixels. For a pure color on black, the area that it covers.
    glm::vec3 sum() const;
    /// How many pixels differ from the other's by more than `steps` of 255 in some channel.
    int differences(const Picture& other, int steps = 2) const;
};

/// The color that a pixel should have, or nothing where it is not judged.
using Expectation = std::function<std::optional<glm::vec3>(const glm::vec2& pixel)>;
/// Empty if some pixels are judged and all of those are as expected.
QString mismatch(const Picture& picture, const Expectation& expected, float tolerance = 0.02F);

/// A project and all that it takes to draw it. Any problem of the project, and any error of the driver, fails the
/// running test. Keep one for a whole test class, so that its programs compile once, and `reset` it between tests.
class Studio {
public:
    static constexpr float pixelsPerUnit = 40;

    Studio();

    /// An empty black scene of 160x120 with the default anti-aliasing, seen down the z axis in an orthographic view.
    void reset();
    /// The same scale at z = 0, from 6 units away.
    void usePerspective();
    /// Data rows for both projections, with anti-aliasing on and off. `reset` applies the running test's row.
    static void addViewRows();
    /// An unlit shape, or "sheet": a square of side 1 that faces the camera.
    SceneObject& add(const QString& name, const QString& shape, const QString& color = "#ff0000",
                     const glm::dvec3& position = {}, const glm::dvec3& scale = glm::dvec3(1));
    /// On everything, unless `targets` lists nodes.
    EffectEntry& addEffect(const QString& effect, const QJsonObject& values = {}, const QStringList& targets = {});
    /// Returns the path of a new effect file. Its first line is added.
    QString writeEffect(const QByteArray& text);
    /// Returns the path of a new PNG.
    QString writeImage(const QImage& image);

    /// Stages the project as it is now.
    Stage& restage();
    View view() const;
    /// Stages the project and draws it as `limn render` does.
    Picture render();
    /// Draws the stage as it is, as the window does.
    Picture draw(const PlanOptions& options = {});
    Renderer& renderer() { return *m_renderer; }

    Project project;
    StillOptions still;
    Assets assets;
    Stage stage;
    Folder folder;

private:
    std::unique_ptr<HeadlessContext> m_context;
    std::unique_ptr<Renderer> m_renderer;
    int m_files = 0;
};

inline constexpr glm::vec3 black{0, 0, 0}, white{1, 1, 1}, red{1, 0, 0}, green{0, 1, 0}, blue{0, 0, 1};

/// Where a point of the plane z = 0 is in a picture of the studio's first size.
inline glm::vec2 pixelOf(float x, float y) {
    return glm::vec2(80, 60) + glm::vec2(x, y) * Studio::pixelsPerUnit;
}

/// Pixels from a rectangle of the plane z = 0; below 0 inside it.
float distanceToBox(const glm::vec2& pixel, const glm::vec2& center, const glm::vec2& size, float degrees = 0);

inline bool isNear(const glm::vec3& a, const glm::vec3& b, float tolerance = 0.02F) {
    return glm::all(glm::lessThanEqual(glm::abs(a - b), glm::vec3(tolerance)));
}
QString describe(const glm::vec3& color);

} // namespace limn::test

#define COMPARE_COLOR(actual, ...)                                                                                     \
    do {                                                                                                               \
        const glm::vec3 actualColor = actual;                                                                          \
        QVERIFY2(limn::test::isNear(actualColor, __VA_ARGS__), qPrintable(limn::test::describe(actualColor)));         \
    } while (false)

#define COMPARE_WITHIN(actual, expected, tolerance)                                                                    \
    do {                                                                                                               \
        const double actualNumber = actual;                                                                            \
        QVERIFY2(std::abs(actualNumber - (expected)) <= (tolerance),                                                   \
                 qPrintable(QString("%1, not %2").arg(actualNumber).arg(double(expected))));                           \
    } while (false)

#define COMPARE_PICTURE(...) QCOMPARE(limn::test::mismatch(__VA_ARGS__), QString())
