#include "app/Shot.h"
#include "core/base/Library.h"
#include "core/base/Paths.h"
#include "core/nodes/GraphJson.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

namespace limn {
namespace {

QString functionText(const QJsonObject& function) {
    QString text = function["name"].toString() + '\n';
    for (const QJsonValue node : function["nodes"].toArray()) {
        QStringList inputs;
        for (const QJsonValue link : function["links"].toArray())
            if (link["to"] == node["id"])
                inputs << QString("%1: #%2").arg(link["port"].toString()).arg(link["from"].toInt());
        text += QString("  #%1 %2 %3").arg(node["id"].toInt()).arg(node["kind"].toString(), node["name"].toString()) +
                (inputs.isEmpty() ? QString() : " (" + inputs.join(", ") + ')') + '\n';
    }
    return text;
}

} // namespace

int runNodes(const QStringList& arguments) {
    CommandLine line;
    line.addOption({"json", tr("Print one JSON object.")});
    line.read(arguments, CommandLine::Files::One);
    if (line.isWrong())
        return WrongCall;
    const QString named = line.files()[0];
    const bool isId = !QFileInfo::exists(named) && (builtInEffects() + builtInMaterials()).contains(named);
    const QString path = isId ? effectPath(named) : absolutePath(named);
    Diagnostics diagnostics;
    if (!path.endsWith(".glsl", Qt::CaseInsensitive)) {
        diagnostics.error(path, 0, tr("only a .glsl file has nodes"));
        return report(diagnostics);
    }
    const nodes::NodeFile file(path, path, readShaderText);
    if (!file.problems().hasErrors()) {
        const QJsonObject graphs = nodes::toJson(file);
        QStringList texts;
        for (const QJsonValue function : line.isSet("json") ? QJsonArray() : graphs["functions"].toArray())
            texts << functionText(function.toObject());
        print(line.isSet("json") ? QString(QJsonDocument(graphs).toJson()) : texts.join('\n'));
    }
    return report(file.problems());
}

} // namespace limn
