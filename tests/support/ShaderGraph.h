#pragma once

#include <QJsonArray>
#include <QJsonObject>

namespace limn::test {

/// Builds the text of a Shader Graph. JSON is written as `json` reads it.
class ShaderGraph {
public:
    struct Port {
        int node = 0;
        int slot = 0;
    };

    /// A port is `Name:kind`, and the last is an output, as is one led by `>`. `7#Name` gives its id, which is
    /// otherwise its place. `=1,2` wires a constant to it. The kinds are 1 to 4, Dynamic, Boolean, Matrix, Texture,
    /// Sampler and Gradient by their first letters, or any of Unity's. Returns the last port.
    Port add(const QString& type, const QString& ports, const QByteArray& settings = {}, const QList<Port>& wires = {});
    Port constant(const QString& numbers);
    /// Returns a node that reads it.
    Port addProperty(const QString& type, const QString& kind, const QByteArray& settings);
    /// The output's slots are named as blocks, or as a master node's in the old format.
    void output(const QString& name, const QString& kind, const Port& source);
    void wire(const Port& from, const Port& to);

    /// A run of objects, with this sub-target of URP's. With none it is a sub-graph.
    QByteArray text(const QString& subTarget = "Unlit", const QByteArray& settings = {}) const;
    /// One object, with an unlit master node.
    QByteArray oldText(const QByteArray& settings = {}) const;

    QJsonObject root; ///< Further keys of the graph, such as its groups.

private:
    struct Node {
        QJsonObject data;
        QList<QJsonObject> ports;
    };

    QList<Node> m_nodes{Node()}; ///< The first gathers the outputs.
    QList<QJsonObject> m_properties;
    QList<std::pair<Port, Port>> m_wires;
};

} // namespace limn::test
