#include "core/export/unity/Export.h"

#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/dialects/EffectParser.h"
#include "core/formats/gltf/Bake.h"
#include "core/formats/unity/Defaults.h"
#include "core/formats/unity/ValueText.h"

#include <QFile>

namespace limn::unity {
namespace {

QString shippedShader(const QString& effectId) {
    return ":/shaders/unity/effects/" + effectId + ".shader";
}

} // namespace

bool canExport(const QString& effectId) {
    return QFile::exists(shippedShader(effectId));
}

bool exportToUnity(const Model& model, const QString& effectId, const QJsonObject& values, const QString& glbPath,
                   Diagnostics& diagnostics) {
    if (!canExport(effectId)) {
        diagnostics.error(glbPath, 0, tr("there is no Unity shader for '%1'").arg(effectId));
        return false;
    }
    const Look look = tuned(parseEffect(effectPath(effectId)).effect, values, diagnostics);
    EdgeKind edges = EdgeKind::None;
    for (const Pass& pass : look.effect->passes)
        edges = std::max(edges, stateFrom(pass.state, look).edges);
    // A parameter `width` is the property `_Width`. The choice of edges is in the mesh.
    QJsonObject properties;
    for (size_t index = 0; index < look.values.size(); ++index) {
        const Parameter& parameter = look.effect->parameters[index];
        if (values.contains(parameter.name) && !parameter.choices.contains("polygons"))
            properties['_' + parameter.name.left(1).toUpper() + parameter.name.mid(1)] = values[parameter.name];
    }
    return bakeModel(model, edges, glbPath, diagnostics) &&
           writeDefaults(shippedShader(effectId), folderOf(glbPath) + '/' + effectId + ".shader", properties,
                         diagnostics);
}

} // namespace limn::unity
