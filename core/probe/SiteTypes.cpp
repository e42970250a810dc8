#include "core/probe/SiteTypes.h"

#include "core/base/Platform.h"
#include "core/codegen/DriverLog.h"
#include "core/codegen/GlslCheck.h"
#include "core/codegen/LayerSource.h"
#include "core/codegen/ShaderSource.h"
#include "core/codegen/Validation.h"
#include "core/probe/SiteTree.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace limn {
namespace {

void answerTyping(const QByteArray& request, WorkerReply& reply) {
    allowProcessorTime(limits::shaderSeconds);
    allowMemory(limits::shaderCompilerBytes);
    QJsonObject sites;
    const QByteArray log =
        checkGlsl(GlslStage::Fragment, request, [&](TIntermNode& root) { sites = describeSites(root); });
    reply.writeMessage(QJsonDocument(QJsonObject{{"log", QString::fromUtf8(log)}, {"sites", sites}}).toJson());
}

ValueType typeFrom(const QJsonObject& described) {
    ValueType type{.name = described["name"].toString(), .changesState = described["changes"].toBool()};
    if (type.name.startsWith(prefixOf(0)))
        type.name.replace(0, prefixOf(0).size(), Effect::nameMark);
    int notes = 0;
    for (const QJsonValue part : described["parts"].toArray()) {
        type.parts.push_back({part[0].toString(), ValuePart::Kind(part[1].toInt()), part[2].toInt()});
        notes += type.parts.back().notes();
    }
    if (notes > limits::probeValueNotes)
        type.parts.clear();
    return type;
}

} // namespace

const WorkerJob siteTyping{"type-sites", answerTyping};

std::map<int, ValueType> typesOfSites(const std::shared_ptr<const Effect>& effect, Diagnostics& diagnostics) {
    thread_local Worker worker(siteTyping);
    Recipe recipe = recipeFor(effect, 0);
    recipe.features.setFlag(Feature::ProbeNotes);
    const auto reply = worker.ask(composeShader(recipe, {}).fragment) ? worker.readMessage() : std::nullopt;
    const QJsonObject answer = QJsonDocument::fromJson(reply.value_or(QByteArray())).object();
    if (const QString log = reply ? answer["log"].toString() : compilerFailure(worker); !log.isEmpty())
        diagnostics.add(parseDriverLog(log, *effect, effect->passes[0]));
    std::map<int, ValueType> types;
    const QJsonObject sites = answer["sites"].toObject();
    for (auto site = sites.begin(); site != sites.end(); ++site)
        types[site.key().toInt()] = typeFrom(site->toObject());
    return types;
}

} // namespace limn
