#pragma once

#include "tests/render/Studio.h"

namespace limn::test {

/// Runs expressions of the function library, many to a shader, since compiling takes most of the time.
///
/// They see `f` on the plane z = 0, which is seen from 45 degrees to the right, with its x and y as UVs. `v` is the
/// vertex (1, 2, 0) of an object at (5, 0, 0) that is twice its size. `ramp` holds its u, and `steep` holds 0.75.
class LibraryStudio : public Studio {
public:
    static constexpr int side = 128; ///< Pixels to a unit of UV.

    /// Each is "expression == expected". Returns those that are off by more than 0.001 somewhere.
    QStringList untrue(const QStringList& includes, const QStringList& equations) {
        QString body = "float error = 1.0, each;\n"; // every pixel works out all, since derivatives need that
        for (int index = 0; index < equations.size(); ++index)
            body += QString("each = distance(%2);\nif (int(f.pixel.x) == %1) error = each;\n")
                        .arg(index)
                        .arg(QString(equations[index]).replace(" == ", ", "));
        use(includes, body + "return vec4(float(error < 0.001));");
        still.size = {int(equations.size()), 4};
        const Picture picture = render();
        QStringList wrong;
        picture.forEachPixel([&](const glm::vec2& pixel) {
            if (picture.at(pixel) != white)
                wrong << equations[int(pixel.x)];
        });
        wrong.removeDuplicates();
        return wrong;
    }

    /// Expressions of type float, for `field` to draw.
    void useFields(const QStringList& includes, const QStringList& fields) {
        QString body = "float x = 0.0;\n";
        for (int index = 0; index < fields.size(); ++index)
            body += QString("if (which == %1) x = %2;\n").arg(index).arg(fields[index]);
        use(includes, body + "return vec4(x, float(x >= 0.0 && x <= 1.0), 0.0, 1.0);");
    }

    /// Red is its value, and green says that this is from 0 to 1. UVs run from `start` to `start + span`.
    Picture field(int index, double span = 1, double start = 0) {
        project.effects[0].values = {{"which", index}, {"span", span}, {"start", start}};
        return render();
    }

private:
    void use(const QStringList& includes, const QString& body) {
        QString text;
        for (const QString& include : includes)
            text += "#include \"limn/" + include + ".glsl\"\n";
        text += R"(
            uniform int which;
            uniform float span = 1.0, start = 0.0;
            uniform sampler2D ramp;  // @curve(0, 1)
            uniform sampler2D steep; // @curve(0.75, 0.75)
            #pragma pass measure draw(screen) blend(replace)
            vec4 measure(Fragment f) {
                f.uv = start + span * f.pixel / 128.0;
                f.world = f.local = vec3(f.uv, 0.0);
                f.normal = vec3(0.0, 0.0, 1.0);
                f.toEye = normalize(vec3(1.0, 0.0, 1.0));
                f.depth = 4.0;
                Vertex v;
                v.toWorld = mat4(2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 5, 0, 0, 1);
                v.local = vec3(1.0, 2.0, 0.0);
                v.world = vec3(7.0, 4.0, 0.0);
                v.smoothNormal = vec3(0.0, 1.0, 0.0);
            )";
        reset();
        still = {.size = {side, side}, .samples = 1};
        project.camera = Camera{.position = {6, 6, 0}, .orthographic = true, .height = 3};
        addEffect(writeEffect((text + body + "\n}\n").toUtf8()));
    }
};

} // namespace limn::test
