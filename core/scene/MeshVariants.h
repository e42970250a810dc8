#pragma once

#include "core/scene/EdgeKind.h"
#include "core/scene/Mesh.h"

#include <QFuture>
#include <QObject>

#include <map>

namespace limn {

/// The derived attributes that a draw reads.
struct MeshNeeds {
    bool smoothNormals = false;
    EdgeKind edges = EdgeKind::None;
    bool tangents = false;

    auto operator<=>(const MeshNeeds&) const = default;
};

/// A copy with the attributes added. Its triangles keep their order, and so its sections and chunks hold.
Mesh withDerivedAttributes(Mesh mesh, const MeshNeeds& needs);

/// Derives attributes on other threads when they are first asked for, and keeps them.
class MeshVariants : public QObject {
    Q_OBJECT

public:
    /// Null while the variant is being made, unless told to `wait`.
    std::shared_ptr<const Mesh> find(const std::shared_ptr<const Mesh>& mesh, const MeshNeeds& needs, bool wait);
    /// Drops the variants of meshes that are gone.
    void prune();

signals:
    void ready();

private:
    struct Variant {
        std::weak_ptr<const Mesh> source;
        QFuture<std::shared_ptr<const Mesh>> result;
    };
    std::map<std::pair<const Mesh*, MeshNeeds>, Variant> m_variants;
};

} // namespace limn
