#include "core/convert/Convert.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/convert/godot/Material.h"
#include "core/convert/graph/Targets.h"
#include "core/dialects/EffectParser.h"
#include "core/formats/unity/MaterialFile.h"

#include <QFileInfo>

namespace limn {

bool needsConverting(const QString& path) {
    Diagnostics none;
    return isForeignShader(path) ||
           (fileKind(path) == FileKind::UnityMaterial && unity::readGraphMaterial(path, none).has_value());
}

bool convertFile(const QString& source, const QString& output, Diagnostics& diagnostics) {
    const QString suffix = QFileInfo(source).suffix().toLower();
    convert::Draft draft(source, output, diagnostics);
    try {
        if (suffix == "gdshader") {
            convert::godot::convertShader(draft, {source, draft.read(source, limits::shaderBytes)}, {});
        } else if (suffix == "tres") {
            convert::godot::convertMaterial(draft, source);
        } else if (suffix == "shadergraph") {
            convert::graph::convertGraph(draft, source, nullptr);
        } else if (const auto material =
                       suffix == "mat" ? unity::readGraphMaterial(source, diagnostics) : std::nullopt) {
            convert::graph::convertGraph(draft, material->graph, &*material);
        } else if (diagnostics.hasErrors()) {
            return false;
        } else if (isForeignShader(source)) {
            convert::Source{source}.fail(tr("this is only a part of a shader; open a file that uses it"));
        } else {
            convert::Source{source}.fail(
                tr("only a .shadergraph, a .gdshader, or a .mat or .tres that uses one can be converted"));
        }
        return draft.write();
    } catch (const convert::Failure& failure) {
        diagnostics.add(failure.problems);
        return false;
    }
}

} // namespace limn
