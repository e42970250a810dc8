#include "core/dialects/shaderlab/Hlsl.h"

#include "core/base/Library.h"

namespace limn::unity {
namespace {

/// One half of a `combine` command as HLSL. Empty if it is malformed.
QString combined(QStringList words) {
    static const QStringList sources{"texture", "previous", "primary", "constant"};
    bool valid = true;
    const auto take = [&](const char* word) { return words.value(0) == word && !words.takeFirst().isEmpty(); };
    const auto source = [&] {
        const bool inverted = take("one") && take("-");
        valid = valid && sources.contains(words.value(0));
        QString code = valid ? "limn_" + words.takeFirst() : QString();
        code += take("alpha") ? ".aaaa" : "";
        return inverted ? "(1 - " + code + ')' : code;
    };
    const int scale = words.removeAll("double") > 0 ? 2 : words.removeAll("quad") > 0 ? 4 : 1;
    QString code = source();
    if (take("lerp") && take("(")) {
        const QString weight = source();
        take(")");
        code = QString("lerp(%1, %2, %3.a)").arg(source(), code, weight);
    }
    while (valid && !words.isEmpty()) {
        const QString operation = words.takeFirst();
        valid = operation == "*" || operation == "+" || operation == "-";
        code += operation == "+" && take("-") ? " - 0.5 +" : operation;
        code += source();
    }
    return valid ? QString("(%1) * %2").arg(code).arg(scale) : QString();
}

} // namespace

std::vector<Token> fixedFunctionCode(const PassSyntax& pass, const Sources& sources) {
    const FixedFunction& fixed = pass.fixedFunction;
    const auto value = [&](const QString& key, const QString& otherwise = "0") {
        return fixed.values.contains(key) ? fixed.values.at(key) : otherwise;
    };
    QStringList declarations;
    for (const QString& property : fixed.properties)
        declarations << "float4 " + property + ';';
    QString stages;
    for (const TextureStage& stage : fixed.stages) {
        const qsizetype comma = stage.combine.indexOf(",");
        const QString color = combined(stage.combine.mid(0, comma));
        QStringList alphaWords = stage.combine.mid(comma + 1);
        if (comma < 0)
            alphaWords.removeIf([](const QString& word) { return word == "double" || word == "quad"; });
        const QString alpha = combined(alphaWords);
        if (color.isEmpty() || alpha.isEmpty())
            sources.error(pass.line, tr("cannot read 'combine %1'").arg(stage.combine.join(' ')));
        declarations << QString("sampler2D %1; float4 %1_ST;").arg(stage.texture);
        stages += QString("limn_texture = tex2D(%1, TRANSFORM_TEX(i.uv, %1)); limn_constant = %2;"
                          "limn_previous = float4((%3).rgb, (%4).a);")
                      .arg(stage.texture, stage.constant, color, alpha);
    }
    declarations.removeDuplicates();
    const bool tinted = value("colormaterial") == "ambientanddiffuse";
    const std::pair<const char*, QString> parts[] = {
        {"DECLARATIONS", declarations.join(' ')},
        {"LIT", value("lighting")},
        {"COLOR", value("color", "v.color")},
        {"DIFFUSE", tinted ? "v.color" : value("diffuse")},
        {"AMBIENT", tinted ? "v.color" : value("ambient")},
        {"EMISSION", value("colormaterial") == "emission" ? "v.color" : value("emission")},
        {"SPECULAR", value("specular")},
        {"SHININESS", value("shininess")},
        {"SEPARATE", value("separatespecular")},
        {"STAGES", stages},
        {"ALPHA_TEST",
         value("alphatest", {}).isEmpty() ? QString() : "if (!(limn_previous.a " + value("alphatest") + ")) discard;"}};
    QString code = builtInText(":/shaders/unity/fixed-function.hlsl");
    for (const auto& [name, part] : parts)
        code.replace('$' + QString(name), part);
    std::vector<Token> tokens = tokenize(code);
    std::erase_if(tokens, [](const Token& token) { return token.isComment(); });
    for (Token& token : tokens)
        token.line = pass.line;
    return tokens;
}

} // namespace limn::unity
