#include "core/stage/LookBuilder.h"

#include "core/base/Files.h"
#include "core/base/Library.h"
#include "core/formats/unity/BlankLook.h"
#include "core/scene/BuiltInPanoramas.h"

#include <QFileInfo>

namespace limn {
namespace {

void inherit(Look& look, const Model& model, const ModelMaterial& own) {
    for (size_t index = 0; index < look.values.size(); ++index) {
        const Parameter& parameter = look.effect->parameters[index];
        decodeValue(parameter, own.values[parameter.name], look.values[index].numbers);
        for (const ModelMaterial::Map& map : own.maps)
            if (map.parameter == parameter.name && parameter.type == Parameter::Type::Texture)
                look.values[index] = {parameter.initial,
                                      {model.images[map.image].image, map.sampling},
                                      map.apart ? std::optional(map.mapping) : std::nullopt};
    }
}

QString effectOf(const ModelMaterial& own, const MaterialEntry* entry) {
    return own.effect.isEmpty() || (entry && !entry->inherit) ? defaultMaterial() : own.effect;
}

} // namespace

void LookBuilder::note(const QStringList& files, const Diagnostics& diagnostics) {
    for (const QString& file : files)
        if (!isBuiltIn(file))
            m_files << file;
    m_diagnostics.add(diagnostics);
}

std::shared_ptr<const Panorama> LookBuilder::panorama(const QString& name) {
    if (name.isEmpty())
        return nullptr;
    const LoadedImage& loaded = m_assets.panorama(name);
    if (!builtInPanoramaNames().contains(name))
        note({name}, loaded.diagnostics);
    return loaded.panorama;
}

Look LookBuilder::defaults(const QString& reference, const JsonSource& entry) {
    const QString path = effectPath(reference);
    if (path.isEmpty()) {
        m_diagnostics.error(entry.file, entry.child("effect").line(),
                            reference.isEmpty() ? tr("this entry names no 'effect'")
                                                : tr("there is no effect '%1'.").arg(reference) +
                                                      didYouMean(reference, builtInEffects() + builtInMaterials()));
        return {};
    }
    const ParsedEffect& parsed = m_assets.effect(path);
    note(parsed.files, parsed.diagnostics);
    Look look = Look::withDefaults(parsed.effect);
    for (size_t index = 0; index < look.values.size(); ++index)
        if (const Parameter& parameter = look.effect->parameters[index]; parameter.initialSource.isString())
            look.values[index].texture = texture(*look.effect, parameter, parameter.initialSource, {});
    return look;
}

Texture LookBuilder::texture(const Effect& effect, const Parameter& parameter, const QJsonValue& json,
                             const Texture& inherited) {
    if (parameter.isRamp())
        return m_assets.derivedTextures().ramp(parameter, json);
    MapValue map;
    decodeMap(json, map);
    Texture found = map.path ? Texture{nullptr, parameter.initialTexture.sampling} : inherited;
    if (const QString path = map.path.value_or(QString()); !path.isEmpty()) {
        const LoadedImage& loaded = m_assets.image(path);
        found.image = loaded.image;
        note({path}, loaded.diagnostics);
        if (effect.readsImportSettings) {
            found.sampling = loaded.importSettings.sampling;
            map.options.flipGreen = map.options.flipGreen != loaded.importSettings.options.flipGreen;
            map.options.alpha = loaded.importSettings.options.alpha;
            note(loaded.importSettings.files, loaded.importSettings.diagnostics);
        }
    }
    found.image = m_assets.derivedTextures().map(
        found.image, map.options, found.sampling.isData || parameter.meaning == Parameter::Meaning::Data);
    return found;
}

void LookBuilder::apply(Look& look, const QJsonObject& values, const JsonSource& where) {
    for (const QString& name : values.keys()) {
        const QJsonValue json = values[name];
        const int index = look.effect->parameterIndex(name);
        if (index < 0) {
            const QString text =
                tr("'%1' has no parameter '%2'.").arg(QFileInfo(look.effect->files[0]).completeBaseName(), name) +
                didYouMean(name, look.effect->parameterNames());
            m_diagnostics.add({Diagnostic::Severity::Warning, where.file, where.child(name).line(), text, {}, name});
            continue;
        }
        if (isKeyed(json)) {
            applyKeys(look, index, json, where.child(name));
            continue;
        }
        const Parameter& parameter = look.effect->parameters[index];
        Value& value = look.values[index];
        if (const QString expected = decodeValue(parameter, json, value.numbers); !expected.isEmpty()) {
            m_diagnostics.error(where.file, where.child(name).line(),
                                tr("'%1' must be %2, not %3").arg(name, expected, quoted(json)));
        } else if (parameter.type == Parameter::Type::Texture) {
            value.texture = texture(*look.effect, parameter, json, value.texture);
            if (MapValue map; decodeMap(json, map).isEmpty() && map.mapping)
                value.mapping = map.mapping;
        }
    }
}

void LookBuilder::applyKeys(Look& look, int index, const QJsonValue& written, const JsonSource& where) {
    const Parameter& parameter = look.effect->parameters[index];
    auto keys = readKeys(written, parameter.name, where, checkFor(parameter), m_diagnostics);
    if (!keys)
        return;
    ValueCurve made{index, Curve(std::move(*keys), mixingOf(parameter))};
    if (made.curve.mixing() == Mixing::Hold) {
        for (const Key& key : made.curve.keys()) {
            Look held = look;
            apply(held, {{parameter.name, key.value}}, where);
            made.held.push_back(held.values[index]);
        }
    }
    m_curves.push_back(std::move(made));
}

Look LookBuilder::effect(const EffectEntry& entry) {
    Look look = defaults(entry.effect, entry.source);
    if (look.effect && look.effect->onScreen && entry.screen)
        look = Look::withDefaults(look.effect->onScreen);
    if (look.effect)
        apply(look, entry.values, entry.source.child("values"));
    return look;
}

Look LookBuilder::material(const MaterialEntry* entry, const Model& model, const ModelMaterial& own) {
    const bool namesEffect = entry && !entry->effect.isEmpty();
    Look look = defaults(namesEffect ? entry->effect : effectOf(own, entry), entry ? entry->source : JsonSource());
    if (look.effect && !look.effect->hasPass(Pass::Draw::Surface) && !look.effect->hasPass(Pass::Draw::Targets) &&
        entry) {
        m_diagnostics.error(entry->source.file, entry->source.line(),
                            tr("'%1' is no material: it has no pass with draw(surface)").arg(entry->effect));
        look = {};
    }
    if (!look.effect)
        return entry ? material(nullptr, model, own) : look;
    if (!entry || entry->inherit)
        inherit(look, model, own);
    if (entry)
        apply(look, entry->values, entry->source.child("values"));
    if (namesEffect && entry->values.isEmpty())
        if (const QString cause = unity::whyBlank(look); !cause.isEmpty())
            m_diagnostics.warning(look.effect->files[0], 0, cause);
    return look;
}

} // namespace limn
