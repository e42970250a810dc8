#pragma once

#include "core/stage/Stage.h"
#include "tests/support/Checks.h"
#include "tests/support/Folder.h"
#include "tests/support/Gltf.h"
#include "tests/support/Suite.h"

namespace limn::test {

/// A model file, written and then staged as the one object of a project.
struct ModelCase {
    ModelCase(const Folder& folder, const QString& name, const QByteArray& bytes, const QString& clip = {}) {
        Assets assets;
        stage = stageProject({.objects = {{.name = "M", .model = folder.write(name, bytes), .clip = clip}}}, assets);
        said = stage.diagnostics;
    }

    const Model& model() const { return stage.scene->modelOf(stage.scene->parts.at(0)); }
    const Mesh& mesh() const { return *stage.scene->parts.at(0).mesh; }
    Bounds bounds(double seconds = 0) const { return stage.bounds(*stage.poseAt(seconds)); }

    QString paths() const {
        QStringList found;
        for (const SceneNode& node : stage.scene->nodes)
            if (!node.isInstance())
                found << node.path;
        return found.join(", ");
    }

    /// Of the mesh's vertex that lies there.
    size_t vertexAt(const glm::vec3& position) const {
        return std::ranges::find(mesh().positions, position) - mesh().positions.begin();
    }

    /// Where a part that does not deform puts a point of its mesh.
    glm::vec3 placed(const glm::vec3& point, double seconds = 0, int part = 0) const {
        return stage.poseAt(seconds)->meshToWorld.at(stage.scene->parts.at(part).node) * glm::vec4(point, 1);
    }

    /// A parameter of a part's material.
    const Value& value(const QString& name, int part = 0) const {
        const Look& look = stage.materials.at(stage.partMaterials.at(part)).look;
        return look.values.at(look.effect->parameterIndex(name));
    }

    /// Invalid where there is no such map.
    QColor firstTexel(const QString& map = "colorMap") const {
        const auto& image = value(map).texture.image;
        return image ? image->pixels.pixelColor(0, 0) : QColor();
    }

    Stage stage;
    Diagnostics said;
};

} // namespace limn::test
