#include "core/base/Color.h"
#include "core/base/Limits.h"
#include "core/dialects/shaderlab/Cursor.h"

namespace limn::unity {
namespace {

QString propertyCode(Cursor& in, FixedFunction& fixed) {
    fixed.properties << in.reference();
    return fixed.properties.back();
}

QString colorCode(Cursor& in, FixedFunction& fixed) {
    if (in.at("["))
        return propertyCode(in, fixed);
    if (!in.take("("))
        return QString("((float4)%1)").arg(in.number());
    QStringList channels{"0", "0", "0", "1"};
    for (int index = 0; index < 4 && (index == 0 || in.take(",")); ++index)
        channels[index] = in.at("[") ? propertyCode(in, fixed) + ".x"
                                     : QString::number(Color{glm::dvec4(in.number())}.linear()[index]);
    in.expect(")");
    return "float4(" + channels.join(", ") + ')';
}

void textureStage(Cursor& in, FixedFunction& fixed) {
    if (fixed.stages.size() == limits::textures)
        throw SyntaxError{in.taken().line,
                          tr("there are more SetTexture blocks than the limit of %1").arg(limits::textures)};
    TextureStage stage{in.reference()};
    in.expect("{");
    while (!in.take("}")) {
        if (in.take("constantcolor")) {
            stage.constant = colorCode(in, fixed);
            continue;
        }
        if (in.take("matrix")) {
            in.warnIgnored(in.taken().line, tr("a texture matrix"));
            in.reference();
            continue;
        }
        in.expect("combine");
        stage.combine.clear();
        while (!in.at("}") && !in.at("constantcolor") && !in.at("matrix"))
            stage.combine << in.next("'}'").text.toLower();
    }
    fixed.stages.push_back(stage);
}

} // namespace

bool readFixedFunctionCommand(Cursor& in, FixedFunction& fixed) {
    const QString command = in.peek().text.toLower();
    if (in.take("material")) {
        in.expect("{");
        while (!in.take("}")) {
            if (!in.at("diffuse") && !in.at("ambient") && !in.at("specular") && !in.at("emission") &&
                !in.at("shininess"))
                in.fail(tr("a color of the material"));
            const QString key = in.name().toLower();
            fixed.values[key] = colorCode(in, fixed);
        }
    } else if (in.take("color")) {
        fixed.values[command] = colorCode(in, fixed);
    } else if (in.take("lighting") || in.take("separatespecular")) {
        fixed.values[command] = QString::number(in.onOrOff().number);
    } else if (in.take("colormaterial")) {
        fixed.values[command] = in.name().toLower();
    } else if (in.take("settexture")) {
        textureStage(in, fixed);
    } else if (in.take("alphatest")) {
        static const QStringList operators{"", "", "<", "==", "<=", ">", "!=", ">=", ""};
        const QString relation = operators.value(qsizetype(glm::clamp(in.comparison().number, 0.0, 8.0)));
        fixed.values[command] = relation.isEmpty() ? QString() : relation + colorCode(in, fixed) + ".x";
    } else {
        return false;
    }
    return true;
}

} // namespace limn::unity
