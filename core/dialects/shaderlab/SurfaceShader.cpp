#include "core/dialects/shaderlab/Hlsl.h"

#include "core/base/Library.h"

#include <QRegularExpression>

namespace limn::unity {
namespace {

struct Member {
    QString type, name, semantic;
};

QRegularExpressionMatch find(const QString& code, const QString& pattern) {
    return QRegularExpression(pattern).match(code);
}

/// The types of a function's parameters. Empty if there is no such function.
QStringList parameterTypes(const QString& code, const QString& function) {
    QStringList types;
    const QString list =
        find(code, R"(\w\s+)" + QRegularExpression::escape(function) + R"(\s*\(([^()]*)\)\s*(:\s*\w+\s*)?\{)")
            .captured(1);
    for (const QString& parameter : list.split(',', Qt::SkipEmptyParts))
        types << parameter.section(':', 0, 0).simplified().section(' ', -2, -2);
    return types;
}

std::vector<Member> membersOf(const QString& code, const QString& type) {
    std::vector<Member> members;
    for (const QString& line :
         find(code, R"(struct\s+)" + QRegularExpression::escape(type) + R"(\s*\{([^}]*)\})").captured(1).split(';')) {
        QString declared;
        for (const QString& item : line.split(',')) {
            const QString words = item.section(':', 0, 0).simplified();
            declared = words.contains(' ') ? words.section(' ', -2, -2) : declared;
            if (!words.isEmpty())
                members.push_back({declared, words.section(' ', -1), item.section(':', 1).trimmed().toUpper()});
        }
    }
    return members;
}

/// What Unity puts in a member of the input. Empty for one that the vertex function fills.
QString builtInValue(const Member& member, bool bumped) {
    static const QHash<QString, QString> values{
        {"worldPos", "i.world"},   {"worldNormal", "normal"},  {"worldRefl", "reflect(-view, normal)"},
        {"screenPos", "i.screen"}, {"limnTangent", "tangent"}, {"limnBitangent", "bitangent"},
        {"limnNormal", "normal"}};
    if (member.semantic.startsWith("COLOR"))
        return "i.color";
    if (member.semantic == "VFACE")
        return "facing";
    if (member.name == "viewDir")
        return bumped ? "mul(float3x3(tangent, bitangent, normal), view)" : "view";
    return values.value(member.name);
}

/// The code that fills the surface function's input.
struct Input {
    QStringList declarations;
    QString varyings, sent, received;
};

/// With `isCustom`, the vertex function fills what Unity does not.
Input inputOf(const QString& code, const QString& type, bool bumped, bool isCustom) {
    QStringList declarations;
    QString varyings, sent, received;
    for (const Member& member : membersOf(code, type)) {
        QString value = builtInValue(member, bumped);
        if (const auto uv = find(member.name, R"(^uv([234]?)(_\w+)$)"); uv.hasMatch()) {
            const QString tiling = uv.captured(2) + "_ST";
            if (!find(code, R"(4\s+)" + tiling + R"(\b)").hasMatch())
                declarations << "float4 " + tiling + ';';
            const QString set = uv.captured(1).isEmpty() ? QString() : QString::number(uv.captured(1).toInt() - 1);
            varyings += QString("float2 user%1 : USER_%1;").arg(member.name);
            sent += QString("o.user%1 = v.texcoord%2.xy * %3.xy + %3.zw;").arg(member.name, set, tiling);
            value = "i.user" + member.name;
        } else if (value.isEmpty() && isCustom) {
            varyings += QString("%1 user%2 : USER_%2;").arg(member.type, member.name);
            sent += QString("o.user%1 = custom.%1;").arg(member.name);
            value = "i.user" + member.name;
        }
        if (!value.isEmpty())
            received += QString("given.%1 = %2;").arg(member.name, value);
    }
    declarations.removeDuplicates();
    return {declarations, varyings, sent, received};
}

/// The statement before the lighting function, and its call.
std::pair<QString, QString> lightingCalls(const QString& function, const QStringList& types) {
    if (types.back() == "UnityGI")
        return {function + "_GI(o, data, gi);", function + (types.size() == 3 ? "(o, view, gi)" : "(o, gi)")};
    return {QString(), function +
                           (types.size() == 4 ? "(o, gi.light.dir, view, shadow)" : "(o, gi.light.dir, shadow)") +
                           " + float4(o.Albedo * gi.indirect.diffuse, 0)"};
}

} // namespace

QString surfaceCode(const QString& numberedCode, const QStringList& words, QString& problem) {
    const QString code = QString(numberedCode).remove(QRegularExpression("#line.*"));
    const auto option = [&](const QString& key) {
        return words.filter(QRegularExpression('^' + key + ':')).value(0).section(':', 1);
    };
    const auto callOf = [&](const QString& key, const char* arguments) {
        return option(key).isEmpty() ? QString() : option(key) + arguments;
    };
    const QString lighting = "Lighting" + words.value(1);
    const QStringList surface = parameterTypes(code, words[0]);
    const QStringList lightingTypes = parameterTypes(code, lighting);
    const QStringList vertex =
        option("vertex").isEmpty() ? QStringList("appdata_full") : parameterTypes(code, option("vertex"));
    if (surface.size() != 2 || lightingTypes.isEmpty() || vertex.isEmpty()) {
        problem = tr("the surface shader lacks the function '%1'")
                      .arg(surface.size() != 2 ? words[0]
                           : vertex.isEmpty()  ? option("vertex")
                                               : lighting);
        return {};
    }
    const bool bumped = find(code, R"(\.\s*Normal\s*(\.\s*\w+\s*)?[-+*]?=[^=])").hasMatch();
    auto [declarations, varyings, sent, received] = inputOf(code, surface[0], bumped, vertex.size() > 1);

    const auto attribute = [&](const QString& name, const QString& otherwise) {
        return std::ranges::count(membersOf(code, vertex[0]), name, &Member::name) > 0 ? "v." + name : otherwise;
    };
    const auto [prepare, light] = lightingCalls(lighting, lightingTypes);
    const bool blends =
        words.contains("keepalpha") || !words.filter(QRegularExpression("^(alpha(:|$)|decal:)")).isEmpty();
    const bool addsLamp = words.contains(lampPassOption);
    const QString cutoff = option("alphatest");
    if (!cutoff.isEmpty() &&
        !find(code, R"((float|half)\s+)" + QRegularExpression::escape(cutoff) + R"(\s*;)").hasMatch())
        declarations << "float " + cutoff + ';';
    const std::pair<const char*, QString> parts[] = {
        {"DECLARATIONS", declarations.join(' ')},
        {"VARYINGS", varyings},
        {"APPDATA", vertex[0]},
        {"INPUT", surface[0]},
        {"OUTPUT", surface[1]},
        {"MOVE", callOf("vertex", vertex.size() > 1 ? "(v, custom);" : "(v);")},
        {"TANGENT", attribute("tangent", "float4(1, 0, 0, 1)")},
        {"COLOR", attribute("color", "1")},
        {"SEND", sent},
        {"RECEIVE", received + (std::ranges::count(membersOf(code, surface[1]), "Occlusion", &Member::name) > 0
                                    ? "o.Occlusion = 1;"
                                    : "")},
        {"BUMPED", bumped ? "true" : "false"},
        {"SURFACE", words[0] + "(given, o);" + (cutoff.isEmpty() ? QString() : "clip(o.Alpha - " + cutoff + ");")},
        {"AMBIENT", words.contains("noambient") ? "0" : "ShadeSH9(float4(o.Normal, 1))"},
        {"SHADOW", words.contains("noshadow") && !addsLamp ? "1" : "LimnAttenuation(i.world)"},
        {"EMISSION", addsLamp ? "0" : "o.Emission"},
        {"PREPARE", prepare},
        {"LIGHT", light},
        {"FINISH", callOf("finalcolor", "(given, o, color);") + (blends ? "" : "color.a = 1;")}};
    QString generated = builtInText(":/shaders/unity/surface.hlsl");
    for (const auto& [name, part] : parts)
        generated.replace('$' + QString(name), part);
    return generated;
}

} // namespace limn::unity
