#pragma once

#include "core/formats/fbx/Records.h"

#include <glm/glm.hpp>

#include <deque>
#include <optional>

namespace limn::fbx {

/// A node, a geometry, a material, a curve or the like, with its properties and what is connected to it.
struct Object {
    struct Link {
        const Object* object = nullptr;
        QByteArrayView property; ///< Of the end that is connected to. Empty for that object as a whole.
    };

    const Record& record;
    const Record& defaults; ///< The file's table of properties for this kind.
    QString name;
    std::vector<Link> sources; ///< What is connected to it, in the file's order.
    std::vector<Link> targets; ///< What it is connected to.

    QByteArrayView kind() const { return record.name; }
    /// Such as "Mesh" for a "Geometry".
    QByteArrayView type() const { return record.text(2); }
    /// Those of a kind, and of a type if one is given, that are connected to it as a whole.
    std::vector<const Object*> parts(QByteArrayView wantedKind, QByteArrayView wantedType = {}) const;

    /// Whether the property is its own, and no default.
    bool states(QByteArrayView property) const;
    // Nothing where the property is missing or not finite.
    std::optional<double> number(QByteArrayView property) const;
    std::optional<glm::dvec3> vector(QByteArrayView property) const;
    QString text(QByteArrayView property) const;
};

/// The objects of a file. It refers to the bytes.
class Document {
public:
    explicit Document(const QByteArray& bytes);
    Q_DISABLE_COPY_MOVE(Document)

    /// The nodes at the top are its parts.
    const Object& root() const { return m_objects.front(); }
    std::vector<const Object*> all(QByteArrayView kind, QByteArrayView type = {}) const;

    double metersPerUnit() const;
    double ticksPerSecond() const;
    /// Turns the file's axes into Limn's.
    glm::mat4 toYUp() const;
    bool isBlenders() const;
    bool isText() const { return m_isText; }

private:
    Object settings() const;

    bool m_isText;
    Record m_file;
    std::deque<Object> m_objects;
};

} // namespace limn::fbx
