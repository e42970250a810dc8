#include "tests/render/LibraryStudio.h"
#include "tests/support/Suite.h"

#include <QtTest>

using namespace limn;
using namespace limn::test;

/// The function library against closed forms. Each line is one equation, on what LibraryStudio describes.
class LibraryValuesTest : public QObject {
    Q_OBJECT

    LibraryStudio m_studio;

    void verify(const QStringList& includes, const QString& lines) {
        QCOMPARE(m_studio.untrue(includes, lines.trimmed().split('\n')).join('\n'), QString());
    }

private slots:
    void aWrongValueIsCaught() {
        QCOMPARE(m_studio.untrue({"math"}, {"saturate(2.0) == 1.0", "saturate(2.0) == 1.002", "1.0 / start == 0.0"}),
                 QStringList({"saturate(2.0) == 1.002", "1.0 / start == 0.0"}));
    }

    void numbers() {
        verify({"math"}, R"(
            saturate(-1.0) + saturate(vec2(0.5, 3.0)) == vec2(0.5, 1.0)
            vec4(saturate(vec3(-1, 0.5, 2)), 1) * saturate(vec4(2)) == vec4(0, 0.5, 1, 1)
            vec3(oneMinus(0.25), oneMinus(vec2(1, 2))) == vec3(0.75, 0, -1)
            oneMinus(vec4(oneMinus(vec3(1, 2, 3)), 1)) == vec4(1, 2, 3, 0)
            vec2(safeDivide(3.0, 2.0), safeDivide(3.0, start)) == vec2(1.5, 0)
            vec3(safePower(4.0, 1.5), safePower(-2.0, 2.0), safePower(start, start)) == vec3(8, 0, 0)
            vec3(inverseLerp(2.0, 6.0, 3.0), inverseLerp(6.0, 2.0, 0.0), inverseLerp(start, start, 1.0)) == vec3(0.25, 1.5, 1)
            vec3(remap(3.0, 2.0, 6.0, 10.0, 20.0), remap(vec2(2, 8), 2.0, 6.0, 10.0, 20.0)) == vec3(12.5, 10, 25)
            remap(vec3(0, 0.5, 1), 0.0, 1.0, 1.0, -1.0) == vec3(1, 0, -1)
            vec3(softStep(0.3, 0.5, 0.2), softStep(0.55, 0.5, 0.2), softStep(0.51, 0.5, start)) == vec3(0, 0.84375, 1)
            vec3(smootherStep(0.0, 4.0, 1.0), smootherStep(4.0, 0.0, 3.0), smootherStep(0.0, 1.0, 7.0)) == vec3(0.10352, 0.10352, 1)
            vec3(smoothMin(1.0, 1.0, 0.4), smoothMin(1.0, 2.0, 0.4), smoothMin(1.0, 1.0, start)) == vec3(0.9, 1, 1)
            vec2(smoothMax(1.0, 1.0, 0.4), smoothMax(1.0, 2.0, 0.4)) == vec2(1.1, 2)
            vec3(snapTo(0.6, 0.25), snapTo(-0.7, 0.25), snapTo(0.6, start)) == vec3(0.5, -0.75, 0.6)
            vec3(wrapInto(7.5, 1.0, 3.0), wrapInto(0.5, 1.0, 3.0), wrapInto(2.0, start, start)) == vec3(1.5, 2.5, 0)
            vec3(sineWave(3.0), sineWave(0.125), sineWave(-0.5)) == vec3(0, 0.14645, 1)
            vec3(triangleWave(3.0), triangleWave(0.125), triangleWave(-0.5)) == vec3(0, 0.25, 1)
            vec2(squareWave(2.2, 0.25), squareWave(2.3, 0.25)) == vec2(1, 0))");
    }

    void colors() {
        verify({"color"}, R"(
            vec4(readGradient(ramp, 0.25), readCurve(ramp, 7.0)) == vec4(0.25, 0.25, 0.25, 1)
            vec2(luminanceOf(vec3(1)), luminanceOf(vec3(0, 1, 0))) == vec2(1, 0.7152)
            rgbToHsv(vec3(0.8, 0.5, 0.2)) == vec3(30.0 / 360.0, 0.75, 0.8)
            rgbToHsv(vec3(0.2, 0.8, 0.5)) == vec3(150.0 / 360.0, 0.75, 0.8)
            rgbToHsv(vec3(0.5, 0.2, 0.8)) == vec3(270.0 / 360.0, 0.75, 0.8)
            rgbToHsv(vec3(start)) + rgbToHsv(vec3(0.5)) == vec3(0, 0, 0.5)
            hsvToRgb(vec3(-30.0 / 360.0, 0.75, 0.8)) == vec3(0.8, 0.2, 0.5)
            hsvToRgb(rgbToHsv(fract(f.uv.xyx * vec3(37, 51, 83)))) == fract(f.uv.xyx * vec3(37, 51, 83))
            adjustHsv(vec3(1, 0, 0), 1.0 / 3.0, 0.5, 2.0) == vec3(1, 2, 1)
            adjustSaturation(vec3(0, 1, 0), 0.5) == vec3(0.3576, 0.8576, 0.3576)
            vec4(adjustContrast(vec3(0.214, 0.314, 0), 2.0), adjustContrast(0.6, 3.0)) == vec4(0.214, 0.414, 0, 0.8)
            vec4(adjustLevels(vec3(0, 0.3, 1), 0.2, 0.6, 2.0), adjustLevels(0.5, 0.2, 0.6, 1.0)) == vec4(0, 0.5, 1, 0.75)
            vec4(posterize(vec3(0.3, 0.4, 1), 3), posterize(0.6, 0)) == vec4(0, 0.5, 1, 1)
            srgbToLinear(vec3(0.02, 0.5, 1)) == vec3(0.00155, 0.21404, 1)
            linearToSrgb(vec3(start, 0.21404, 0.001)) == vec3(0, 0.5, 0.01292)
            blackbodyColor(6500.0) == vec3(1)
            blackbodyColor(2000.0) == vec3(1, 0.39672, 0.06300))");
    }

    void blendModes() {
        const std::pair<const char*, const char*> modes[] = {
            {"Multiply", "0.08, 0.48, 0"},    {"Screen", "0.52, 0.92, 1"},
            {"Overlay", "0.16, 0.84, 0"},     {"HardLight", "0.16, 0.84, 1"},
            {"SoftLight", "0.168, 0.744, 0"}, {"LinearLight", "0, 1.2, 1"},
            {"Darken", "0.2, 0.6, 0"},        {"Lighten", "0.4, 0.8, 1"},
            {"Add", "0.6, 1.4, 1"},           {"Subtract", "0, 0, 0"},
            {"Difference", "0.2, 0.2, 1"},    {"Exclusion", "0.44, 0.44, 1"},
            {"Dodge", "0.33333, 1, 0"},       {"Burn", "0, 0.5, 0"}};
        QString lines = "blendSubtract(vec3(0.7), vec3(0.2), 1.0) == vec3(0.5)\n";
        for (const auto& [mode, result] : modes)
            lines += QString("blend%1(%3, vec3(0.4, 0.8, 1), 0.75) == mix(%3, vec3(%2), 0.75)\n")
                         .arg(mode, result, "vec3(0.2, 0.6, start)");
        verify({"blend"}, lines);
    }

    void coordinates() {
        verify({"uv", "triplanar"}, R"(
            tileUv(vec2(1, 2), vec2(3, 4), vec2(0.5)) == vec2(3.5, 8.5)
            rotateUv(vec2(0.5, 1), 90.0, vec2(0.5)) == vec2(1, 0.5)
            scrollUv(vec2(1), vec2(0.25, 0), 2.0) == vec2(0.5, 1)
            vec4(polarUv(vec2(0.5, 0.25), vec2(0.5)), polarUv(vec2(start), vec2(0))) == vec4(0.5, 0.75, 0, 0)
            twirlUv(vec2(0, 2), 45.0, vec2(0)) == vec2(2, 0)
            bulgeUv(vec2(1, 0.5), 2.0, vec2(0.5)) == vec2(1.25, 0.5)
            vec4(mirrorUv(vec2(0.25, 1.25)), mirrorUv(vec2(-0.25, 2.25))) == vec4(0.25, 0.75, 0.25, 0.25)
            pixelateUv(vec2(0.3, 0.3), vec2(4, 2)) == vec2(0.375, 0.25)
            vec4(flipbookUv(vec2(0), 4, 2, 0.9), flipbookUv(vec2(1), 4, 2, 13.0)) == vec4(0, 0.5, 0.5, 0.5)
            flipbookUv(vec2(0), 3, 7, -1.0) == vec2(2.0 / 3.0, 0)
            vec4(flowUv(vec2(1), vec2(0.4, 0), 0.75).first, flowUv(vec2(1), vec2(0.4, 0), 0.75).second) == vec4(0.9, 1, 1.1, 1)
            vec3(flowUv(f.uv, f.uv, 1.0).blend, flowUv(f.uv, f.uv, 0.5).blend, flowUv(f.uv, f.uv, 0.75).blend) == vec3(1, 0, 0.5)
            flowTexture(ramp, vec2(0.3), vec2(0.4, 0), 0.6).r == 0.3
            parallaxUv(f, 2.0 * f.uv, 0.1) == 2.0 * f.uv - vec2(0.2, 0)
            reliefUv(f, steep, f.uv, 0.2) == f.uv - vec2(0.05, 0)
            vec4(sphereUv(vec3(2, 2, 0)), sphereUv(vec3(start, -1, start))) == vec4(0.75, 0.75, 0.5, 0)
            screenUv(f) == vec2(0.5 + (f.screen.x - 0.5) * limn.size.x / 4.0, f.screen.y)
            triplanarUv(f.world, vec3(1, -2, 0), 2.0).weights == vec3(0.2, 0.8, 0)
            triplanarUv(f.world, vec3(start), 200.0).weights == vec3(1.0 / 3.0)
            vec4(boxUv(vec3(1, 2, 3), vec3(1, 0, 0)), boxUv(vec3(1, 2, 3), vec3(-1, 0, 0))) == vec4(-3, 2, 3, 2)
            vec4(boxUv(vec3(1, 2, 3), vec3(0, 1, 0)), boxUv(vec3(1, 2, 3), vec3(0, 0, -1))) == vec4(1, -3, -1, 2)
            triplanarTexture(ramp, vec3(0.2, 0.5, -0.6), vec3(1, 0, 2), 2.0).r == 0.2 * 0.6 + 0.8 * 0.2
            triplanarNormal(steep, f.world, vec3(0, 0, 1), 4.0, 1.0) == normalize(vec3(1))
            triplanarNormal(steep, f.world, vec3(-1, 0, 0), 4.0, 0.5) == normalize(vec3(-1, 0.5, 0.5))
            triplanarNormal(steep, f.world, vec3(0, 1, 0), 4.0, 1.0) == normalize(vec3(1, 1, -1)))");
    }

    void normalsAndSurfaces() {
        verify({"normals", "layers"}, R"(
            tiltNormal(vec3(0, 0, 2), vec3(2, 0, 9), 0.5) == normalize(vec3(1, 0, 1))
            normalFromHeight(f, f.normal, 3.0 * f.world.x - f.world.y, 0.5) == normalize(vec3(-1.5, 0.5, 1))
            scaleNormal(f, vec3(1, 0, 2), 4.0) == normalize(vec3(2, 0, 1))
            blendNormals(f, vec3(1, 0, 2), vec3(1, 1, 1)) == normalize(vec3(1.5, 1, 1))
            flatNormal(f) == vec3(0, 0, 1)
            unpackNormal(vec3(1, 0.5, 1)) == normalize(vec3(1, 0, 1))
            tangentToWorld(f, vec3(1, 2, 2), vec2(f.uv.y, 5.0 * f.uv.x)) == vec3(2, 1, 2) / 3.0
            tangentToWorld(f, vec3(1, 2, 2), vec2(start)) == vec3(0, 0, 1)
            readNormalMap(f, steep, f.uv * vec2(-1, 1), 0.5) == normalize(vec3(-0.5, 0.5, 1))
            makeSurface(f, vec3(1, 2, 3), 0.1, 0.2, vec3(2, 0, 0), vec3(4)).color == vec3(1, 2, 3)
            mixSurfaces(defaultSurface(f), makeSurface(f, vec3(0), 1.0, 0.15, f.normal, vec3(4)), 0.25).roughness == 0.45
            mixSurfaces(defaultSurface(f), makeSurface(f, vec3(0), 1.0, 0.15, f.normal, vec3(4)), 7.0).emission == vec3(4)
            mixSurfaces(defaultSurface(f), makeSurface(f, vec3(0), 1.0, 0.0, vec3(5, 0, 0), vec3(0)), 0.5).normal == f.toEye)");
    }

    void masks() {
        verify({"masks"}, R"(
            vec3(slopeMask(vec3(0, 3, 0), 45.0, 10.0), slopeMask(vec3(1, 1, 0), 45.0, 10.0), slopeMask(f.normal, 45.0, 10.0)) == vec3(1, 0.5, 0)
            vec2(heightMask(vec3(9, 1.25, 9), 1.0, 1.0), heightMask(vec3(0), 1.0, 1.0)) == vec2(0.84375, 0)
            vec3(fresnelMask(f, f.normal, 2.0), fresnelMask(f, -f.toEye, 2.0), fresnelMask(f, vec3(0, 1, 0), 2.0)) == vec3(0.08579, 0, 1)
            vec2(sphereMask(vec3(4, 5, 1), vec3(1), 5.25, 1.0), sphereMask(vec3(9), vec3(1), 5.0, start)) == vec2(0.84375, 0)
            vec2(boxMask(vec3(1.9), vec3(1), vec3(2), 0.1), boxMask(vec3(1, 1, 3), vec3(1), vec3(9, 9, 4), 0.1)) == vec2(1, 0.5)
            vec3(rangeMask(0.5, 0.3, 0.7, 0.1), rangeMask(0.3, 0.3, 0.7, 0.1), rangeMask(0.8, 0.3, 0.7, 0.1)) == vec3(1, 0.5, 0)
            vec2(colorMask(vec3(0.9, 0, 0), vec3(1, 0, 0), 0.2, 0.1), colorMask(vec3(1), vec3(1, 0, 0), 0.2, 0.1)) == vec2(1, 0)
            vec2(blendByHeight(0.0, 0.0, 1.0, 0.5), blendByHeight(1.0, 1.0, 0.0, start)) == vec2(0, 1)
            vec2(blendByHeight(0.5, 0.4, 0.4, 0.2), blendByHeight(0.5, 0.4, 0.6, 0.2)) == vec2(0.5, 1)
            vec2(cameraFade(f, 2.0, 10.0), cameraFade(f, 1.0, 2.0)) == vec2(0.25, 1))");
    }

    /// The camera is at (6, 6, 0), and looks at the origin.
    void spacesAndVertices() {
        verify({"vertex"}, R"(
            rotateAboutAxis(vec3(1, 2, 0), vec3(0, 5, 0), 90.0) == vec3(0, 2, -1)
            projectOnto(vec3(1, 2, 3), vec3(0, -5, 0)) + projectOnto(vec3(1), vec3(start)) == vec3(0, 2, 0)
            rejectFrom(vec3(1, 2, 3), vec3(0, 5, 0)) == vec3(1, 0, 3)
            vec3(angleBetween(f.normal, 3.0 * f.toEye), angleBetween(f.normal, -f.normal), angleBetween(f.toEye, f.toEye)) / 90.0 == vec3(0.5, 2, 0)
            patternPosition(f, 0.25, false) + patternPosition(f, 0.5, true) == 6.0 * f.world
            positionInView(vec3(0, 0, -2)) == vec3(2, 0, -8.48528)
            directionInView(vec3(0, 2, 0)) == vec3(0, 1.41421, 1.41421)
            mirrorDirection(f, f.normal) == normalize(vec3(-1, 0, 1))
            objectOrigin(v) + objectScale(v) == vec3(7, 2, 2)
            objectToWorld(v, v.local) == v.world
            worldToObject(v, v.world) == v.local
            windOffset(v, vec3(0, 0, 2), 8.0, 0.0) == vec3(0, 0, 0.5) * (0.5 + 0.15 * sin(2.1 * 7.0 / 8.0))
            gerstnerWave(v, 0.0, 28.0, 0.5, 0.0).offset == vec3(0, 2.22817, 0)
            gerstnerWave(v, 0.0, 28.0, 0.5, 0.25).offset == vec3(2.22817, 0, 0)
            gerstnerWave(v, 90.0, 28.0, 0.5, 0.0).normal == normalize(vec3(0, 1, -0.5))
            oceanWaves(f.world.xzy, 50.0, 2.0, 0.3).normal == normalize(vec3(-dFdx(oceanWaves(f.world.xzy, 50.0, 2.0, 0.3).offset.y), 1.0 / 128.0, -dFdy(oceanWaves(f.world.xzy, 50.0, 2.0, 0.3).offset.y)))
            max(length(oceanWaves(99.0 * f.world.xzy, 1.0, 0.2, 0.3).offset), 0.2) == 0.2
            billboardPosition(v) == vec3(5.0 - 2.82843, 2.82843, -2)
            uprightBillboardPosition(v) == vec3(5, 4, -2)
            inflateOffset(v, 0.5) == vec3(0, 0.5, 0)
            twistPosition(v, 22.5) == vec3(5, 4, -2))");
    }

    void distancesAndTiles() {
        verify({"patterns"}, R"(
            circleDistance(vec2(3.5, 4.5), 1.0) == 4.0
            vec2(boxDistance(vec2(0.5), vec2(2, 4), 0.5), boxDistance(vec2(4, 6), vec2(2, 4), 0.5)) == vec2(-1, 4.5)
            vec2(lineDistance(vec2(1, 2), vec2(0), vec2(3, 0)), lineDistance(vec2(3, 4), vec2(start), vec2(0))) == vec2(2, 5)
            vec2(polygonDistance(vec2(start + 0.5), 3, 2.0), polygonDistance(vec2(0.5, 3.5), 3, 2.0)) == vec2(-1, 1)
            vec2(starDistance(vec2(0.5), 5, 2.0, 0.7), starDistance(vec2(0.5, 3.5), 5, 2.0, 0.7)) == vec2(-0.7, 1)
            brickPattern(vec2(0.25, 0.6), 2.0, 2.0, 0.1, 0.5).uv == vec2(0.75, 0.2)
            brickPattern(vec2(0.25, 0.6), 2.0, 2.0, 0.1, 0.5).edge == 0.15
            brickPattern(vec2(0.2, 1.2), 1.0, 2.0, 0.1, 0.5).id == brickPattern(vec2(-0.9, 1.9), 1.0, 2.0, 0.1, 0.5).id
            vec3(hexagonPattern(vec2(0.6, 0.866), 1.0, 0.1).uv, hexagonPattern(vec2(0.6, 0.866), 1.0, 0.1).edge) == vec3(0.6, 0.5, 0.35)
            hexagonPattern(vec2(0.6, 0.9), 1.0, 0.1).id == hexagonPattern(vec2(0.5, 0.35), 1.0, 0.1).id
            vec3(checkerPattern(vec2(0.5), 1.0), checkerPattern(vec2(-0.5, 0.5), 1.0), checkerPattern(vec3(1.5), 1.0)) == vec3(0, 1, 1)
            vec2(linearGradient(vec2(0.1, 0.8), 90.0), linearGradient(vec2(0.1, 0.8), 180.0)) == vec2(0.8, 0.9)
            vec2(radialGradient(vec2(0.5, 0.6), 0.4), radialGradient(vec2(0), 0.4)) == vec2(0.75, 0))");
    }

    /// The first numbers come from the hash's integer arithmetic, worked out apart.
    void noises() {
        verify({"procedural", "voronoi"}, R"(
            vec2(cellNoise(vec3(-3.5, 70.5, start), 1.0), cellNoise(vec2(start, 0.3), 8.0)) == vec2(0.94446, 0.70564)
            cellColor(vec3(-3.5, 70.5, start), 1.0) == vec3(0.80713, 0.50732, 0.77783)
            randomRange(start + 3.0, 10.0, 20.0) == 10.0 + 10.0 * cellNoise(vec2(0, 3), 1.0)
            valueNoise(vec2(3, -4) + start, 1.0) == cellNoise(vec2(3, -4), 1.0)
            valueNoise(vec3(3, -4, 5.5) + start, 1.0) == 0.5 * (cellNoise(vec3(3, -4, 5), 1.0) + cellNoise(vec3(3, -4, 6), 1.0))
            vec3(gradientNoise(vec2(3, -4), 1.0), gradientNoise(vec3(3, -4, 5), 1.0), simplexNoise(vec3(start), 1.0)) == vec3(0.5)
            fractalNoise(f.uv, 3.0, 5, 0.0) == gradientNoise(f.uv, 3.0)
            warpPosition(vec3(3, -4, 5), 1.0, 0.5) == vec3(3, -4, 5) + cellColor(vec3(3, -4, 5), 1.0) - 0.5
            vec2(voronoi(vec2(0.6, 0.25), 2.0, 0.0).nearest, voronoi(vec2(0.6, 0.25), 2.0, 0.0).second) == vec2(0.3, 0.7)
            voronoi(vec3(0.6, 0.25, -0.1), 2.0, 0.0).center == vec3(0.75, 0.25, -0.25)
            vec2(voronoiEdge(vec2(0.6, 0.25), 2.0, 0.0), voronoiEdge(vec3(0.6, 0.25, -0.05), 2.0, 0.0)) == vec2(0.2, 0.1)
            voronoi(voronoi(f.uv, 70.0, 1.0).center.xy, 70.0, 1.0).id == voronoi(f.uv, 70.0, 1.0).id)");
    }

    /// A sheet half a unit before a wall, which covers the left half of the picture and is red below and blue above.
    void whatLiesBehind() {
        m_studio.reset();
        m_studio.add("Low", "sheet", "#ff0000", {-1, -1, -0.5}, glm::dvec3(2));
        m_studio.add("High", "sheet", "#0000ff", {-1, 1, -0.5}, glm::dvec3(2));
        m_studio.add("Front", "sheet", "#00ff00", {-1.5, 0.5, 1}, glm::dvec3(0.5));
        const QString file = m_studio.writeEffect(R"(#include "limn/masks.glsl"
            uniform bool bends;
            #pragma surface paint lit(false)
            void paint(Fragment f, inout Surface s) {
                s.color = vec3(distanceBehind(f), depthBelow(f), intersectionMask(f, 2.0));
                if (bends) s.color = colorBehind(f, vec3(0.0, -1.0, 0.0), 1.0);
            })");
        SceneObject& sheet = m_studio.add("Sheet", "sheet", {}, {}, glm::dvec3(4));
        sheet.material = {.effect = file, .values = {{"bends", true}}};
        const Picture bent = m_studio.render();
        COMPARE_COLOR(bent.at(pixelOf(-0.5, -0.5)), blue);
        COMPARE_COLOR(bent.at(pixelOf(-1.5, -0.5)), red);

        sheet.material = {.effect = file};
        m_studio.usePerspective();
        const Picture depths = m_studio.render();
        const float slant = 0.5F * glm::length(glm::vec3(1.5, 1, 6)) / 6;
        COMPARE_COLOR(depths.at(pixelOf(-1.5, -1)), {slant, 0.5, 1 - slant / 2}, 0.008F);
        COMPARE_COLOR(depths.at(pixelOf(1, 0)), {1, 1, 0});
    }

    void whatStandsInFrontLeavesNoFringe() {
        m_studio.reset();
        m_studio.add("Ball", "sphere", "#000000", {0, 0, 2});
        m_studio.add("Wall", "sheet", "#000000", {0, 0, -1}, glm::dvec3(5));
        m_studio.add("Sheet", "sheet", {}, {}, glm::dvec3(5)).material = {
            .effect = m_studio.writeEffect(R"(#include "limn/masks.glsl"
                #pragma surface paint lit(false)
                void paint(Fragment f, inout Surface s) { s.color = vec3(intersectionMask(f, 0.5)); })")};
        QCOMPARE(m_studio.render().sum(), black);
    }
};

LIMN_TEST(LibraryValuesTest)
#include "LibraryValuesTest.moc"
