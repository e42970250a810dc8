#include "core/formats/assimp/Conversion.h"
#include "core/formats/assimp/MtlFile.h"
#include "core/formats/assimp/ObjText.h"
#include "core/formats/assimp/Statements.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace limn {
namespace {

using Content = ModelImage::Content;

/// As exporters write for a model without materials.
bool isEmptyLibrary(const QString& path, const QByteArray& text) {
    const auto isComment = [](const QByteArray& line) { return line.trimmed().isEmpty() || line.trimmed()[0] == '#'; };
    return realPath(path).endsWith(".mtl", Qt::CaseInsensitive) && std::ranges::all_of(text.split('\n'), isComment);
}

/// The files of one `mtllib` line. Exporters put spaces in a name, where the format puts them between names.
QStringList libraryNames(const QString& written, Import& import) {
    static const QRegularExpression name(
        R"re((?|"([^"]*)"|'([^']*)'(?!\S)|#.*()|([^\s"][^"]*?\.mtl)(?![^\s#])|(\S+)))re",
        QRegularExpression::CaseInsensitiveOption);
    const QString whole = import.locate(written);
    if (QFileInfo(whole).isFile() && written.count(".mtl", Qt::CaseInsensitive) < 2)
        return {written};
    QStringList names;
    for (const QRegularExpressionMatch& match : name.globalMatch(written))
        if (match.capturedLength(1) > 0)
            names << match.captured(1);
    return names;
}

/// The materials of all the libraries that an OBJ names. Of two with one name, the first counts.
class Libraries {
public:
    Libraries(const ObjMaterials& obj, Import& import) : m_import(import) {
        for (const auto& [written, line] : obj.libraries)
            for (const QString& name : libraryNames(QString::fromUtf8(written), import))
                load(name, line);
        if (!isComplete) { // a pair of files is often renamed together
            const QString namesake = import.locate(QFileInfo(import.path).completeBaseName() + ".mtl");
            if (QFileInfo(namesake).isFile())
                load(namesake, 0);
        }
    }

    /// Null if there is none.
    const MtlMaterial* find(const QByteArray& name) const {
        const qsizetype index = m_exact.value(name, m_loose.value(looseName(name), -1));
        return index < 0 ? nullptr : &materials[index];
    }

    std::vector<MtlMaterial> materials;
    bool isComplete = true;

private:
    void load(const QString& written, int line) {
        const QString path = m_import.locate(written);
        if (m_loaded.contains(path))
            return;
        m_loaded << path;
        const auto bytes = m_import.read(path);
        if (!bytes) {
            isComplete = false;
            return m_import.warn(
                tr("the material file '%1' is missing or cannot be read, so its materials are plain gray").arg(written),
                line);
        }
        const QByteArray text = asUtf8(*bytes);
        std::vector<MtlMaterial> found = parseMtl(text, path, m_import.diagnostics);
        if (!found.empty() || isEmptyLibrary(path, text))
            m_import.vouchFor(path);
        else
            m_import.warn(tr("'%1' is not a .mtl file").arg(written), line);
        for (MtlMaterial& material : found) {
            if (!m_exact.contains(material.name))
                m_exact[material.name] = qsizetype(materials.size());
            if (const QByteArray loose = looseName(material.name); !m_loose.contains(loose))
                m_loose[loose] = qsizetype(materials.size());
            materials.push_back(std::move(material));
        }
    }

    /// 3ds Max names its materials "Material #25", so there a comment is a `#` that no digit follows.
    static QByteArray looseName(const QByteArray& name) {
        static const QRegularExpression numbered(R"(^[^"#]*\s#\d+$)");
        return (numbered.match(QString::fromLatin1(name)).hasMatch() ? name : bareName(name)).toLower();
    }

    Import& m_import;
    QSet<QString> m_loaded;
    QHash<QByteArray, qsizetype> m_exact;
    QHash<QByteArray, qsizetype> m_loose; ///< Without quotes, comment and letter case.
};

/// The first of the keywords that the material has.
const MtlMaterial::Map* mapOf(const MtlMaterial& material, std::initializer_list<const char*> keywords) {
    for (const char* keyword : keywords)
        if (const auto found = material.maps.find(keyword); found != material.maps.end())
            return &found->second;
    return nullptr;
}

ClassicMaterial withMaps(const MtlMaterial& source, Import& import) {
    ClassicMaterial material = source.values;
    const auto add = [&](const char* parameter, const MtlMaterial::Map* map, std::optional<Content> content) {
        if (!map)
            return;
        const bool isLiteral = QFileInfo(import.locate(map->file, source.library)).isFile();
        const QString file = isLiteral ? map->file : QString::fromUtf8(bareName(map->file.toUtf8()));
        if (const int image = import.imageFile(file, content.value_or(map->content), source.library, map->line);
            image >= 0)
            material.maps.push_back({parameter, image, map->sampling, map->mapping});
    };
    const MtlMaterial::Map* normals = mapOf(source, {"norm", "map_kn", "map_norm"});
    const MtlMaterial::Map* relief = normals ? normals : mapOf(source, {"map_bump", "bump"});
    add("colorMap", mapOf(source, {"map_kd"}), Content::Plain);
    add("opacityMap", mapOf(source, {"map_d"}), std::nullopt);
    add("emissiveMap", mapOf(source, {"map_ke", "map_emissive"}), Content::Plain);
    add("normalMap", relief, normals ? Content::Plain : Content::Bumps);
    add("metallicMap", mapOf(source, {"map_pm"}), std::nullopt);
    add("roughnessMap", mapOf(source, {"map_pr"}), std::nullopt);
    material.normalScale = relief && std::isfinite(relief->strength) ? relief->strength : 1;
    return material;
}

} // namespace

void convertObjMaterials(const Conversion& conversion, const ObjMaterials& obj) {
    Import& import = conversion.import;
    const Libraries libraries(obj, import);
    const std::vector<bool> onVertexColors = materialsOnVertexColors(conversion);
    for (const aiMaterial* source : std::span(conversion.scene.mMaterials, conversion.scene.mNumMaterials)) {
        const QByteArray name = source->GetName().C_Str();
        const auto use = obj.firstUses.find(name);
        const MtlMaterial* found = libraries.find(name);
        // Scanners write one material, and no `usemtl`.
        if (obj.firstUses.empty() && !libraries.materials.empty())
            found = &libraries.materials.back();
        // Blender writes these for a face without a material.
        const bool meansNone = name == "(null)" || name == "None";
        if (!found && use != obj.firstUses.end() && libraries.isComplete && !meansNone)
            import.warn(
                (obj.libraries.empty()
                     ? tr("the material '%1' needs a .mtl file, but the model has no 'mtllib' line that names one")
                     : tr("the material '%1' is missing from the model's .mtl file"))
                    .arg(name),
                use->second);
        ClassicMaterial material = found ? withMaps(*found, import) : ClassicMaterial();
        material.name = QString::fromUtf8(found && obj.firstUses.empty() ? found->name : name);
        material.isOnVertexColors = onVertexColors[import.model.materials.size()];
        import.model.materials.push_back(converted(material, import));
    }
}

} // namespace limn
