#include "core/formats/unity/MaterialFile.h"

#include "core/base/Color.h"
#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/dialects/EffectParser.h"
#include "core/dialects/shaderlab/AssetFolder.h"
#include "core/dialects/shaderlab/Properties.h"
#include "core/dialects/shaderlab/Shader.h"
#include "core/formats/MergeConflict.h"
#include "core/formats/unity/GuidIndex.h"
#include "core/formats/unity/ValueText.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace limn::unity {
namespace {

/// A material in Unity's YAML, with lists in the present form or in that of Unity 5.
class MaterialFile {
public:
    /// `variant` is the material that has this one as its parent.
    MaterialFile(const QString& path, Diagnostics& diagnostics, const MaterialFile* variant = nullptr)
        : m_path(path), m_diagnostics(diagnostics), m_variant(variant),
          m_files(variant ? variant->m_files : GuidIndex(path)) {
        const auto read = readText(path, limits::projectBytes, diagnostics);
        if (!read || reportConflict(read->toUtf8(), path, diagnostics))
            return;
        text = *read;
        if (variant) {
            effect = variant->effect;
            graph = variant->graph;
        } else if (const QString shader = shaderPath(); isForeignShader(shader)) {
            graph = shader;
        } else if (!shader.isEmpty()) {
            effect = shaderAt(shader, diagnostics);
        }
        if (effect || !graph.isEmpty())
            readParent();
    }
    ~MaterialFile() = default;
    Q_DISABLE_COPY_MOVE(MaterialFile)

    void warn(qsizetype offset, const QString& problem) const {
        m_diagnostics.warning(m_path, lineAt(offset), problem);
    }
    /// Where the parameter's entry starts, or -1.
    qsizetype offsetOf(const QString& name) const { return find(keyOf(name)).capturedStart(); }
    QRegularExpressionMatch find(const QString& pattern) const { return QRegularExpression(pattern).match(text); }

    /// The text of each of a parameter's numbers. Empty if the file has none.
    std::vector<Span> numbersOf(const Parameter& parameter) const {
        // Unity wraps long lines.
        const QString number = R"(\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d\d?)?))";
        const QString pair = QString(R"(\s*\{\s*x:%1,\s*y:%1\s*\})").arg(number);
        const QString form = parameter.components() == 1 ? R"(%1(?!\S))" : R"(\{\s*r:%1,\s*g:%1,\s*b:%1,\s*a:%1\s*\})";
        auto match = find(keyOf(parameter.name) + form.arg(number));
        if (!match.hasMatch() && parameter.name.endsWith("_ST"))
            match = find(keyOf(parameter.name.chopped(3)) + R"(m_Texture:\s*\{[^}]*\}\s*m_Scale:)" + pair +
                         R"(\s*m_Offset:)" + pair);
        std::vector<Span> spans;
        for (int group = 1; group <= match.lastCapturedIndex(); ++group)
            spans.push_back({match.capturedStart(group), match.capturedLength(group)});
        return spans;
    }

    double numberAt(const Span& span) const { return text.mid(span.start, span.length).toDouble(); }
    std::optional<int> queue() const {
        const auto match = find(R"(m_CustomRenderQueue:\s*(\d+))");
        return match.hasMatch() ? std::optional(match.captured(1).toInt()) : parent ? parent->queue() : std::nullopt;
    }
    bool names(const QString& name) const { return offsetOf(name) >= 0 || (parent && parent->names(name)); }

    QString textureGuid(const QString& name) const {
        if (parent && offsetOf(name) < 0)
            return parent->textureGuid(name);
        return find(keyOf(name) + R"(m_Texture:\s*\{[^}]*guid:\s*(\w+))").captured(1);
    }

    QString fileWith(const QString& guid) { return m_files.fileWith(guid); }

    QString text;
    std::shared_ptr<const Effect> effect;       ///< Null after an error.
    QString graph;                              ///< The Shader Graph that it has in place of an effect.
    std::unique_ptr<const MaterialFile> parent; ///< Of a variant, which stores only what it changes.

private:
    void readParent() {
        constexpr int mostAncestors = 32;
        const auto link = find(R"(m_Parent:\s*\{[^}]*guid:\s*(\w+))");
        if (!link.hasMatch())
            return;
        const QString path = fileWith(link.captured(1));
        if (!path.endsWith(".mat", Qt::CaseInsensitive))
            return warn(link.capturedStart(),
                        tr("this variant's parent is no .mat file in %1, so what it inherits is not read")
                            .arg(assetFolder(m_path)));
        int generations = 0;
        for (const MaterialFile* heir = this; heir; heir = heir->m_variant) {
            if (QFileInfo(heir->m_path) == QFileInfo(path) || ++generations > mostAncestors) {
                m_diagnostics.error(
                    m_path, lineAt(link.capturedStart()),
                    tr("the parents of this variant run in a circle, or are more than %1").arg(mostAncestors));
                effect = nullptr;
                return;
            }
        }
        parent = std::make_unique<const MaterialFile>(path, m_diagnostics, this);
        effect = parent->effect;
    }

    int lineAt(qsizetype offset) const { return offset < 0 ? 0 : int(text.left(offset).count('\n')) + 1; }

    /// Empty after an error.
    QString shaderPath() {
        // By the file ID that Unity gives each of its own.
        static const QHash<int, QString> builtIn{
            {7, "Diffuse"}, {46, "Standard"}, {10752, "Unlit/Texture"}, {10755, "Unlit/Color"}};
        // By the GUID that each has in its package.
        static const QHash<QString, QString> ofUrp{
            {"933532a4fcc9baf4fa0491de14d08ed7", "Universal Render Pipeline/Lit"},
            {"8d2bb70cbf9db8d4da26e15b26e74248", "Universal Render Pipeline/Simple Lit"},
            {"650dd9526735d5b46b79224bc6e94025", "Universal Render Pipeline/Unlit"}};
        static const QStringList ofHdrp{"6e4ae4064600d784cac1e41a9e6f2e59", "c4edd00ff2db5b24391a4fcb1762e459"};
        const auto reference = find(R"(m_Shader:\s*\{\s*fileID:\s*(-?\d+),\s*guid:\s*(\w+))");
        const auto fail = [&](const QString& problem) {
            m_diagnostics.error(m_path, lineAt(reference.capturedStart()), problem);
            return QString();
        };
        const QString guid = reference.captured(2);
        if (guid.isEmpty())
            return fail(tr("this is no text material with a shader; in Unity, set Asset Serialization to Force Text"));
        if (ofHdrp.contains(guid))
            return fail(tr("HDRP is not supported, only URP and the built-in pipeline"));
        if (guid.startsWith("0000000000000000") || ofUrp.contains(guid)) {
            const QString name = ofUrp.value(guid, builtIn.value(reference.captured(1).toInt()));
            if (name.isEmpty())
                return fail(tr("the material uses a shader that is built into Unity, and that Limn has no version of"));
            warn(reference.capturedStart(), tr("Limn's own version stands in for Unity's shader '%1'").arg(name));
            return standInShader(name);
        }
        const QString shader = fileWith(guid);
        return isShaderFile(shader) || isForeignShader(shader)
                   ? shader
                   : fail(tr("no shader in %1 or its packages has the GUID %2").arg(assetFolder(m_path), guid));
    }

    static QString keyOf(const QString& name) {
        return QString(R"((?:-\s+%1:|name:\s+%1\s+second:)\s*)").arg(QRegularExpression::escape(name));
    }

    QString m_path;
    Diagnostics& m_diagnostics;
    const MaterialFile* m_variant;
    GuidIndex m_files;
};

Look lookOf(const MaterialFile& file) {
    Look look = file.parent ? lookOf(*file.parent) : Look::withDefaults(file.effect);
    for (int index = 0; index < int(look.values.size()); ++index) {
        const Parameter& parameter = file.effect->parameters[index];
        glm::dvec4& numbers = look.values[index].numbers;
        const std::vector<Span> spans = file.numbersOf(parameter);
        for (int component = 0; component < int(spans.size()); ++component)
            numbers[component] = file.numberAt(spans[component]);
        if (!spans.empty() && isStoredLinear(parameter))
            numbers = Color::fromLinear(numbers).srgb;
        const qsizetype offset = file.offsetOf(parameter.name);
        if (spans.empty() && offset >= 0 && parameter.type != Parameter::Type::Texture)
            file.warn(offset, tr("cannot read the value of '%1'; its default is used").arg(parameter.name));
        if (!spans.empty() && !parameter.choices.isEmpty() && !decodeValue(parameter, numbers.x, numbers).isEmpty()) {
            file.warn(offset, tr("'%1' has no such choice; its default is used").arg(parameter.name));
            numbers = parameter.initial;
        }
    }
    const QString enabled = file.find(R"(m_(?:Shader|Valid)Keywords:([^:]*))").captured(1);
    for (const Keyword& keyword : file.effect->keywords)
        if (!keyword.negated && file.numbersOf(file.effect->parameters[keyword.parameter]).empty() &&
            enabled.simplified().split(' ').contains(keyword.name))
            look.values[keyword.parameter].numbers.x = keyword.value;
    return look;
}

} // namespace

std::optional<MaterialEntry> readMaterial(const QString& path, Diagnostics& diagnostics) {
    MaterialFile file(path, diagnostics);
    if (!file.graph.isEmpty())
        diagnostics.error(path, 0, tr("the material uses a Shader Graph, and so must be converted"));
    if (!file.effect)
        return std::nullopt;
    MaterialEntry entry{
        .source = {.file = path}, .name = QFileInfo(path).completeBaseName(), .effect = file.effect->files[0]};
    const Look look = lookOf(file);
    for (size_t index = 0; index < look.values.size(); ++index) {
        const Parameter& parameter = file.effect->parameters[index];
        const QString guid = file.textureGuid(parameter.name);
        if (const QString image = file.fileWith(guid); !image.isEmpty())
            entry.values[parameter.name] = image;
        else if (!guid.isEmpty())
            file.warn(file.offsetOf(parameter.name),
                      tr("the texture of '%1' is not in %2").arg(parameter.name, assetFolder(path)));
        else if (look.values[index].numbers != parameter.initial)
            entry.values[parameter.name] = encodeValue(parameter, look.values[index].numbers);
    }
    entry.queue = file.queue();
    return entry;
}

std::optional<GraphMaterial> readGraphMaterial(const QString& path, Diagnostics& diagnostics) {
    Diagnostics reading;
    const auto file = std::make_shared<const MaterialFile>(path, reading);
    diagnostics.add(reading);
    if (file->graph.isEmpty() || reading.hasErrors())
        return std::nullopt;
    const auto numbers = [file](const QString& name, int count) -> std::optional<glm::dvec4> {
        for (const MaterialFile* each = file.get(); each; each = each->parent.get()) {
            const std::vector<Span> spans =
                each->numbersOf({.name = name, .type = count == 1 ? Parameter::Type::Float : Parameter::Type::Vec4});
            glm::dvec4 value(0);
            for (int component = 0; component < int(spans.size()); ++component)
                value[component] = each->numberAt(spans[component]);
            if (!spans.empty())
                return value;
        }
        return std::nullopt;
    };
    const auto guid = [file](const QString& name) {
        return file->names(name) ? std::optional(file->textureGuid(name)) : std::nullopt;
    };
    return GraphMaterial{file->graph, numbers, guid};
}

bool writeMaterial(const QString& path, const MaterialEntry& entry, Diagnostics& diagnostics) {
    Diagnostics reading; // its warnings belong to opening the file
    MaterialFile file(path, reading);
    if (!file.effect && file.graph.isEmpty()) {
        diagnostics.add(reading);
        return false;
    }
    if (!file.effect || !haveOneContent(file.effect->files[0], entry.effect)) {
        diagnostics.error(
            path, 0, tr("this material uses another shader: %1").arg(file.effect ? file.effect->files[0] : file.graph));
        return false;
    }
    const QJsonObject& values = entry.values;
    const Look stored = lookOf(file);
    const Look look = tuned(file.effect, values, diagnostics);
    Edits edits;
    for (int index = 0; index < int(look.values.size()); ++index) {
        const Parameter& parameter = file.effect->parameters[index];
        const bool same = parameter.type == Parameter::Type::Texture
                              ? !values[parameter.name].isObject() &&
                                    values[parameter.name].toString() == file.fileWith(file.textureGuid(parameter.name))
                              : encodeValue(parameter, look.values[index].numbers) ==
                                    encodeValue(parameter, stored.values[index].numbers);
        if (same)
            continue;
        const std::vector<Span> spans = file.numbersOf(parameter);
        if (spans.empty())
            diagnostics.warning(path, 0, tr("'%1' is not written; set it in Unity").arg(parameter.name));
        for (int component = 0; component < int(spans.size()); ++component)
            if (const double number = unityNumbers(parameter, look.values[index].numbers)[component];
                numberText(number) != numberText(file.numberAt(spans[component])))
                edits[spans[component]] = numberText(number);
    }
    if (entry.queue != file.queue())
        diagnostics.warning(path, 0, tr("the queue is not written; set it in Unity"));
    if (file.effect->variantFor(look.values) != file.effect->variantFor(stored.values))
        diagnostics.warning(path, 0, tr("the material's list of keywords is left as it is; switch them in Unity too"));
    return writeEdited(path, path, edits, file.text, diagnostics);
}

} // namespace limn::unity
