#include "app/Shot.h"
#include "core/frame/Planner.h"
#include "core/graph/GraphJson.h"
#include "core/scene/MeshReport.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace limn {
namespace {

QJsonObject describe(const Stage& stage, const std::vector<Finding>& findings) {
    const Scene& scene = *stage.scene;
    qint64 triangles = 0;
    for (size_t part = 0; part < scene.parts.size(); ++part)
        triangles += stage.partMaterials[part] == Stage::notDrawn ? 0 : scene.parts[part].section().triangles.count;
    QJsonArray nodes;
    for (const SceneNode& node : scene.nodes)
        if (!node.isInstance())
            nodes << node.path;
    QJsonArray clips;
    for (size_t object = 0; object < scene.seeds.size(); ++object)
        for (const Clip& clip :
             scene.seeds[object].model ? std::span(scene.seeds[object].model->clips) : std::span<const Clip>())
            clips << QJsonObject{{"name", clip.name},
                                 {"seconds", clip.seconds},
                                 {"object", scene.nodes[scene.objectNodes[object]].path}};
    QJsonArray report;
    for (const Finding& finding : findings)
        report << QJsonObject{{"problem", finding.problem},
                              {"advice", finding.advice},
                              {"nodes", QJsonArray::fromStringList(finding.nodes)}};
    const Bounds bounds = stage.bounds(*stage.poseAt(0));
    const glm::vec3 size = bounds.empty() ? glm::vec3(0) : bounds.high - bounds.low;
    return {{"triangles", triangles},
            {"nodes", nodes},
            {"clips", clips},
            {"size", QJsonArray{size.x, size.y, size.z}},
            {"report", report}};
}

QString readable(const QJsonObject& facts) {
    const QJsonValue size = facts["size"];
    QString text = tr("Triangles: %1").arg(facts["triangles"].toInteger()) + '\n' +
                   tr("Size: %1 x %2 x %3 m")
                       .arg(size[0].toDouble(), 0, 'g', 4)
                       .arg(size[1].toDouble(), 0, 'g', 4)
                       .arg(size[2].toDouble(), 0, 'g', 4) +
                   "\n\n" + tr("Nodes:") + '\n';
    for (const auto& node : facts["nodes"].toArray())
        text += "  " + printable(node.toString()) + '\n';
    if (!facts["clips"].toArray().isEmpty())
        text += '\n' + tr("Clips:") + '\n';
    for (const QJsonValue clip : facts["clips"].toArray())
        text += "  " +
                tr("%1, %2 s")
                    .arg(printable(clip["name"].toString()), QString::number(clip["seconds"].toDouble(), 'g', 3)) +
                '\n';
    return text;
}

QString readable(std::vector<Finding> findings) {
    for (Finding& finding : findings)
        std::ranges::transform(finding.nodes, finding.nodes.begin(), printable);
    return formatReport(findings);
}

} // namespace

int runInfo(const QStringList& arguments) {
    CommandLine line;
    line.addOption({"json", tr("Print one JSON object.")});
    line.addOption({"graph", tr("Print the passes that draw it, as JSON.")});
    line.read(arguments, CommandLine::Files::One);
    if (line.isWrong())
        return WrongCall;
    Diagnostics diagnostics;
    const auto project = projectFrom(line.files()[0], diagnostics);
    if (!project)
        return report(diagnostics);
    Assets assets;
    const Stage stage = stageProject(*project, assets);
    diagnostics.add(stage.diagnostics);
    if (!diagnostics.hasErrors() && line.isSet("graph")) {
        print(QJsonDocument(toJson(*graphOf(stage, {}))).toJson());
    } else if (!diagnostics.hasErrors()) {
        const std::vector<Finding> findings = meshReport(*stage.scene, *stage.poseAt(0));
        const QJsonObject facts = describe(stage, findings);
        print(line.isSet("json") ? QJsonDocument(facts).toJson() : readable(facts) + '\n' + readable(findings) + '\n');
    }
    return report(diagnostics);
}

} // namespace limn
