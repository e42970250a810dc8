#pragma once

#include "core/convert/Spelling.h"
#include "core/convert/graph/Values.h"
#include "core/formats/unity/GuidIndex.h"
#include "core/formats/unity/MaterialFile.h"

#include <deque>

namespace limn::convert::graph {

/// What all the functions of a converted graph share: names, parameters, gradients and the project's files.
class Globals {
public:
    Globals(Draft& ofFile, const QString& path, const unity::GraphMaterial* material);

    /// A name that nothing else in the file has, as near as can be to these words.
    QString takeName(const QString& words);
    /// The same, unless the wanted name can be taken as it is.
    QString takeExactName(const QString& wanted);

    /// Empty if the project has none.
    QString fileWith(const QString& guid) { return m_files.fileWith(guid); }
    const Graph& graphAt(const QString& path);

    /// Of the main graph, or a keyword of any. It is declared once.
    Value parameterFor(const Property& property);
    /// The one that has this name in Unity's code. Its type is an Error if there is none.
    Value parameterNamed(const QString& reference) const { return m_byReference.value(reference); }
    /// A uniform of HLSL's that a script would set.
    Value addScriptValue(const QString& reference, const Type& type, const Source& source);
    /// What a property holds while nothing sets it, or else an unwired slot or a node of such a type.
    Value defaultOf(const Type& type, const QJsonObject& data, const QString& label, const Source& source);

    /// The varying of a custom interpolator. It is an error if the graph has none of that name.
    Value interpolator(const QString& name, const Source& source) const;

    /// Notes how a node reads the texture. A sampler with no text is the texture's own.
    void noteRead(const Value& texture, const Value& sampler, bool isNormalMap, const Source& source);
    bool tiles(const Value& texture) const { return m_byReference.contains(texture.text + "_ST"); }
    /// The declarations, in the graph's order. A texture that nothing reads is left out.
    Lines parameterLines();

    Draft& draft;
    Lines functions;                     ///< Each follows those that it calls.
    QHash<QString, Value> interpolators; ///< By their blocks' names.
    bool drawsScreen = false;            ///< The graph is a full-screen effect.
    bool movesVertices = false;

private:
    struct Declared {
        Uniform uniform;
        Source source;
        QString image;
        QSet<QString> samplers; ///< Those that it is read with. Empty while it is not read.
        bool isNormalMap = false;
    };

    Value declare(const QString& reference, Declared declared);
    Value addTexture(const QString& reference, const Uniform& uniform, const QJsonObject& data, const Source& source);
    Value addNumber(const Property& property, Uniform uniform);
    Value addGradient(const QJsonObject& data, const QString& label, const Source& source);
    void addTextureHints(Declared& texture);

    const unity::GraphMaterial* m_material;
    unity::GuidIndex m_files;
    QSet<QString> m_names;
    QHash<QString, int> m_lastNumbers;
    std::map<QString, Graph> m_graphs;
    std::deque<Declared> m_declared;
    QHash<QString, Value> m_byReference;
};

/// What a full-screen graph reads the scene's color from.
inline const QString sceneColorTexture = "ScreenTexture(true)";

} // namespace limn::convert::graph
