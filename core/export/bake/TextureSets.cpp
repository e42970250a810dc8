#include "core/export/bake/TextureSets.h"

#include "core/base/Flip.h"
#include "core/base/Library.h"
#include "core/base/Paths.h"
#include "core/export/MaterialName.h"
#include "core/export/bake/Baker.h"
#include "core/export/bake/Eligibility.h"

#include <QBuffer>
#include <QJsonDocument>
#include <QRegularExpression>

namespace limn::bake {
namespace {

class SetWriter {
public:
    void add(const Maps& maps, const QString& name) {
        const QString stem = stemFor(name);
        QJsonObject values = maps.material.values;
        for (const ModelMaterial::Map& map : maps.material.maps) {
            const Image& image = *maps.images[map.image].image;
            const QString file = stem + '_' + map.parameter.chopped(3) + ".png";
            QBuffer png;
            flipped(image.hasAlpha ? image.pixels : image.pixels.convertToFormat(QImage::Format_RGB888))
                .save(&png, "png");
            files.push_back({file, png.data()});
            values[map.parameter] = file;
        }
        const QJsonObject preset{{"limn-preset", 1},
                                 {"name", name},
                                 {"material", QJsonObject{{"effect", defaultMaterial()}, {"values", values}}}};
        files.push_back({stem + ".limnpreset", QJsonDocument(preset).toJson()});
    }

    ExportFiles files;

private:
    /// One that any file system takes, and tells from the others.
    QString stemFor(const QString& name) {
        constexpr int longest = 48; // in characters of up to four bytes
        static const QRegularExpression unfit("[^\\p{L}\\p{M}\\p{N}]+");
        const QString wanted = portableName(name.right(longest).replace(unfit, "-"));
        QString stem = wanted;
        for (int number = 2; m_stems.contains(stem.toCaseFolded()); ++number)
            stem = wanted + '-' + QString::number(number);
        m_stems << stem.toCaseFolded();
        return stem;
    }

    QSet<QString> m_stems;
};

} // namespace

ExportFiles textureSets(const ExportSource& source, Diagnostics& diagnostics) {
    const Stage& stage = source.stage;
    Baker baker(source, Baker::Uvs::Fixed, diagnostics);
    SetWriter writer;
    const MaterialChoices choices(source.project, *stage.scene);
    const auto isBakeable = [&](int material) {
        const bool can = canBake(stage.materials[material], stage);
        if (!can)
            source.warn(diagnostics, tr("'%1' lights itself, so it has no values to bake. A '#pragma surface' has.")
                                         .arg(effectName(stage.materials[material])));
        return can;
    };
    const std::optional<int>& tiled = source.bake.tiledMaterial;
    if (tiled && isBakeable(*tiled))
        writer.add(baker.bakeTiling(*tiled), source.name);
    std::set<std::shared_ptr<const Maps>> written;
    for (int part = 0; part < int(stage.partMaterials.size()) && !tiled; ++part) {
        if (stage.partMaterials[part] == Stage::notDrawn || !isBakeable(stage.partMaterials[part]))
            continue;
        const Part& own = stage.scene->parts[part];
        const QString material = own.mesh->sections.size() > 1 ? materialNameOf(choices, *stage.scene, own) : QString();
        if (const std::shared_ptr<const Maps> maps = baker.bake(part); written.insert(maps).second)
            writer.add(*maps, (stage.scene->nodes[own.node].path + ' ' + material).trimmed());
    }
    if (writer.files.empty())
        diagnostics.error(source.name, 0, tr("there is no surface to bake"));
    return writer.files;
}

} // namespace limn::bake
