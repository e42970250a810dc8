#include "core/dialects/shaderlab/Cursor.h"

#include <QRegularExpression>

namespace limn::unity {
namespace {

Drawer drawer(Cursor& in) {
    // A drawer may go by the name of its class, such as MaterialToggleDrawer.
    static const QRegularExpression className("^material|(drawer|decorator)$");
    Drawer found{in.name().toLower().remove(className)};
    const bool hasArguments = in.take("(");
    QString argument;
    while (!in.take("]")) {
        const Token& token = in.next("']'");
        if (token.is(",") || (token.is(")") && in.at("]")))
            found.arguments << std::exchange(argument, {}).trimmed();
        else if (hasArguments)
            argument += (token.spaced ? " " : "") + token.text;
    }
    found.arguments.removeAll(QString());
    return found;
}

} // namespace

Property readProperty(Cursor& in) {
    static const QStringList textures{"2d", "3d", "cube", "2darray", "cubearray", "rect", "any"};
    Property found;
    while (in.take("["))
        found.drawers.push_back(drawer(in));
    found.line = in.peek().line;
    found.name = in.name();
    in.expect("(");
    found.label = in.string();
    in.expect(",");
    found.type = in.peek().text.toLower();
    const bool isVector = in.at("color") || in.at("vector");
    if (!isVector && !in.at("float") && !in.at("int") && !in.at("integer") && !in.at("range") &&
        !textures.contains(found.type))
        in.fail(tr("a property's type"));
    in.next({});
    if (found.type == "range") {
        const glm::dvec4 ends = in.vector();
        found.range = {std::min(ends.x, ends.y), std::max(ends.x, ends.y)};
    }
    in.expect(")");
    in.expect("=");
    if (textures.contains(found.type)) {
        found.texture = in.string().toLower();
        if (in.at("{")) {
            in.skipBlock();
            if (!in.taken(1).is("{"))
                in.warnIgnored(found.line, tr("an option of a texture, such as TexGen,"));
        }
        return found;
    }
    found.defaultStart = in.peek().offset;
    found.numbers = isVector ? in.vector() : glm::dvec4(in.number(), 0, 0, 0);
    found.defaultEnd = in.taken().end();
    return found;
}

} // namespace limn::unity
