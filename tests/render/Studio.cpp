#include "tests/render/Studio.h"

#include "core/frame/Framing.h"

#include <QTest>

namespace limn::test {
namespace {

void expectNone(const Diagnostics& problems) {
    QVERIFY2(problems.empty(), qPrintable(problems.toString()));
}

QRgb rgbAt(const QImage& image, const glm::vec2& pixel) {
    return image.pixel(int(pixel.x), image.height() - 1 - int(pixel.y));
}

} // namespace

glm::vec3 Picture::at(const glm::vec2& pixel) const {
    const QRgb rgb = rgbAt(image, pixel);
    return {srgbToLinear(qRed(rgb) / 255.0), srgbToLinear(qGreen(rgb) / 255.0), srgbToLinear(qBlue(rgb) / 255.0)};
}

float Picture::alphaAt(const glm::vec2& pixel) const {
    return float(qAlpha(rgbAt(image, pixel))) / 255;
}

void Picture::forEachPixel(const std::function<void(const glm::vec2&)>& visit) const {
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            visit(glm::vec2(x, y) + 0.5F);
}

glm::vec3 Picture::sum() const {
    glm::vec3 total(0);
    forEachPixel([&](const glm::vec2& pixel) { total += at(pixel); });
    return total;
}

int Picture::differences(const Picture& other, int steps) const {
    if (image.size() != other.image.size())
        return std::numeric_limits<int>::max();
    int count = 0;
    forEachPixel([&](const glm::vec2& pixel) {
        const QRgb a = rgbAt(image, pixel);
        const QRgb b = rgbAt(other.image, pixel);
        count += int(std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)),
                               std::abs(qBlue(a) - qBlue(b)), std::abs(qAlpha(a) - qAlpha(b))}) > steps);
    });
    return count;
}

float distanceToBox(const glm::vec2& pixel, const glm::vec2& center, const glm::vec2& size, float degrees) {
    const glm::vec2 across(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
    const glm::vec2 offset = pixel - pixelOf(center.x, center.y);
    const glm::vec2 beyond =
        glm::abs(offset * glm::mat2(across.x, across.y, -across.y, across.x)) - size * Studio::pixelsPerUnit / 2.0F;
    return glm::length(glm::max(beyond, 0.0F)) + std::min(std::max(beyond.x, beyond.y), 0.0F);
}

QString describe(const glm::vec3& color) {
    return QString("(%1, %2, %3)").arg(color.r).arg(color.g).arg(color.b);
}

QString mismatch(const Picture& picture, const Expectation& expected, float tolerance) {
    int judged = 0;
    int wrong = 0;
    QString first;
    picture.forEachPixel([&](const glm::vec2& pixel) {
        const auto color = expected(pixel);
        judged += int(color.has_value());
        if (color && !isNear(picture.at(pixel), *color, tolerance) && wrong++ == 0)
            first = QString("(%1, %2) is %3, not %4")
                        .arg(pixel.x)
                        .arg(pixel.y)
                        .arg(describe(picture.at(pixel)), describe(*color));
    });
    if (judged == 0)
        return "no pixel is judged";
    return wrong == 0 ? QString() : QString("%1 of %2 pixels are wrong; %3").arg(wrong).arg(judged).arg(first);
}

Studio::Studio() {
    Diagnostics diagnostics;
    m_context = HeadlessContext::create(diagnostics);
    if (!m_context)
        qFatal("%s", qPrintable(diagnostics.toString()));
    m_renderer = std::make_unique<Renderer>();
    reset();
}

void Studio::reset() {
    still = {.size = {160, 120}, .samples = 4};
    project = {.background = Color(),
               .camera = Camera{.position = {0, 0, 6}, .orthographic = true, .height = 120 / pixelsPerUnit}};
    const QByteArray row = QTest::currentDataTag();
    if (row.contains("perspective"))
        usePerspective();
    if (row.contains("one sample"))
        still.samples = 1;
    if (row.contains("grid"))
        still.profile = SampleProfile{.multisamples = false};
}

void Studio::addViewRows() {
    QTest::addColumn<bool>("unused");
    for (const char* row :
         {"orthographic", "perspective", "orthographic, one sample", "perspective, one sample", "perspective, grid"})
        QTest::newRow(row) << false;
}

void Studio::usePerspective() {
    project.camera->orthographic = false;
    project.camera->fov = glm::degrees(2 * std::atan(project.camera->height / 2 / 6));
}

SceneObject& Studio::add(const QString& name, const QString& shape, const QString& color, const glm::dvec3& position,
                         const glm::dvec3& scale) {
    const bool isSheet = shape == "sheet";
    return project.objects.emplace_back(
        SceneObject{.name = name,
                    .shape = isSheet ? "plane" : shape,
                    .position = position,
                    .rotation = {isSheet ? 90 : 0, 0, 0},
                    .scale = isSheet ? glm::dvec3(scale.x, 1, scale.y) : scale,
                    .material = MaterialEntry{.effect = "unlit", .values = {{"color", color}}}});
}

EffectEntry& Studio::addEffect(const QString& effect, const QJsonObject& values, const QStringList& targets) {
    return project.effects.emplace_back(
        EffectEntry{.effect = effect,
                    .targets = {targets.isEmpty() ? Targets::Kind::Everything : Targets::Kind::Listed, targets},
                    .values = values});
}

QString Studio::writeEffect(const QByteArray& text) {
    return folder.write(QString("effect%1.glsl").arg(++m_files), "#pragma effect 1\n" + text);
}

QString Studio::writeImage(const QImage& image) {
    const QString path = folder.path(QString("image%1.png").arg(++m_files));
    Diagnostics problems;
    saveImage(image, path, problems);
    expectNone(problems);
    return path;
}

Stage& Studio::restage() {
    stage = stageProject(project, assets, &stage);
    expectNone(stage.diagnostics);
    return stage;
}

View Studio::view() const {
    return frameOfStill(*m_renderer, stage, cameraFor(project, stage, double(still.size.x) / still.size.y), still)
        .second;
}

Picture Studio::render() {
    restage();
    Diagnostics problems;
    const Camera camera = cameraFor(project, stage, double(still.size.x) / still.size.y);
    const QImage image = renderStill(*m_renderer, stage, camera, assets.meshVariants(), still, problems);
    expectNone(problems);
    return {image};
}

Picture Studio::draw(const PlanOptions& options) {
    expectNone(m_renderer->render(planFrame(stage, still.seconds, view(), assets.meshVariants(), options)).problems);
    const QImage image = m_renderer->readImage();
    expectNone(m_renderer->takeDriverErrors());
    return {image};
}

} // namespace limn::test
