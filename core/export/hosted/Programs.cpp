#include "core/export/hosted/Programs.h"

#include "core/codegen/DriverLog.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace limn {
namespace {

/// Each layer's file, as an identifier that no other layer has.
QStringList layerNames(const Recipe& recipe) {
    static const QRegularExpression unfit("[^A-Za-z0-9]");
    static const QRegularExpression reserved("^(?=$|\\d|gl$|webgl$|limn)");
    QStringList names;
    for (const Layer& layer : recipe.layers) {
        QString name = QFileInfo(layer.effect->files[0]).completeBaseName().remove(unfit).replace(reserved, "effect");
        while (names.contains(name))
            name += QString::number(names.size());
        names << name;
    }
    return names;
}

QString titleOf(const Recipe& recipe, QStringList layers) {
    for (int layer = 0; layer < layers.size(); ++layer)
        layers[layer] += QString(" %1").arg(recipe.layers[layer].passIndex + 1);
    return layers.isEmpty() ? (recipe.engineFile.isEmpty() ? "shape" : recipe.engineFile) : layers.join(", ");
}

} // namespace

int HostedPrograms::add(const Recipe& recipe) {
    const auto [entry, isNew] = m_places.try_emplace(recipe);
    if (isNew)
        entry->second = translate(recipe);
    return entry->second;
}

int HostedPrograms::translate(Recipe recipe) {
    recipe.features.setFlag(HostFeature::Hosted).setFlag(HostFeature::TopDown, m_language == HostLanguage::Vulkan);
    const ShaderSource source = composeShader(recipe, {.lamps = m_lamps});
    const QString file = recipe.layers.empty() ? recipe.engineFile : recipe.layers.back().effect->files[0];
    if (!source.geometry.isEmpty()) {
        m_diagnostics.warning(file, 0, tr("the engine has no geometry shaders, so a pass with one is left out"));
        return -1;
    }
    try {
        SpirvStages stages = toSpirv(source);
        if (recipe.features.testFlag(ScreenFeature::Screen) && takesDerivatives(stages)) {
            recipe.features.setFlag(HostFeature::SlopingPixel);
            stages = toSpirv(composeShader(recipe, {.lamps = m_lamps}));
        }
        const QStringList names = layerNames(recipe);
        list.push_back(crossCompiled(stages, m_language, names));
        list.back().name = titleOf(recipe, names);
        return int(list.size()) - 1;
    } catch (const TranslationFailure& failure) {
        m_diagnostics.error(file, 0, tr("this cannot be translated for the engine"));
        m_diagnostics.add(recipe.layers.empty() ? parseDriverLog(failure.text, {}, {})
                                                : parseDriverLog(failure.text, *recipe.layers.back().effect,
                                                                 recipe.layers.back().pass()));
        return -1;
    }
}

} // namespace limn
