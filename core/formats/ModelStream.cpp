#include "core/formats/ModelStream.h"

#include <QJsonDocument>

namespace limn {
namespace {

/// One description of the layout serves both directions.
class Transfer {
public:
    Transfer(const ByteChannel& channel, bool reading) : m_channel(channel), m_reading(reading) {}

    bool run(Imported& imported) {
        Model& model = imported.model;
        std::vector<Diagnostic> problems = imported.diagnostics.items();
        all(problems, imported.files, imported.soundFiles, model.nodes, model.meshes, model.materials, model.images,
            model.clips, model.leftOut, model.variants, model.lamps);
        for (const Diagnostic& problem : problems)
            imported.diagnostics.add(problem);
        return m_ok;
    }

private:
    template <class... Values>
    void all(Values&... values) {
        (one(values), ...);
    }

    void bytes(void* data, size_t size) {
        m_ok = m_ok && (size == 0 || m_channel(static_cast<char*>(data), qint64(size)));
    }

    template <class T>
    void one(T& value) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            bytes(&value, sizeof(T));
        } else {
            auto size = value.size();
            one(size);
            value.resize(m_ok ? size : 0);
            if constexpr (std::is_trivially_copyable_v<typename T::value_type>)
                bytes(value.data(), value.size() * sizeof(typename T::value_type));
            else
                for (auto& item : value)
                    one(item);
        }
    }

    void one(QJsonObject& object) {
        QByteArray text = QJsonDocument(object).toJson(QJsonDocument::Compact);
        one(text);
        object = QJsonDocument::fromJson(text).object();
    }

    void one(std::shared_ptr<const Mesh>& shared) {
        if (m_reading)
            shared = std::make_shared<Mesh>();
        Mesh& mesh = const_cast<Mesh&>(*shared);
        all(mesh.triangles, mesh.polygonSides, mesh.sections, mesh.chunks, mesh.boxes, mesh.joints, mesh.morphs,
            mesh.name, mesh.colorsWereSrgb);
        forEachAttribute(mesh, [&](auto& values) { one(values); });
    }

    void one(Diagnostic& item) { all(item.severity, item.file, item.line, item.text, item.missingFile); }
    void one(Morph& morph) { all(morph.restWeight, morph.reach, morph.name); }
    void one(ModelNode& node) {
        all(node.name, node.parent, node.mesh, node.transform, node.morphWeights, node.hidden);
    }
    void one(ModelMaterial::Map& map) { all(map.parameter, map.image, map.sampling, map.mapping, map.apart); }
    void one(ModelMaterial& material) {
        all(material.name, material.values, material.maps, material.effect, material.queue);
    }
    void one(Variant& variant) { all(variant.name, variant.materials); }
    void one(ModelImage& image) { all(image.path, image.encoded, image.content); }
    void one(Track& track) { all(track.node, track.property, track.interpolation, track.seconds, track.values); }
    void one(Clip& clip) { all(clip.name, clip.seconds, clip.tracks); }

    const ByteChannel& m_channel;
    bool m_reading;
    bool m_ok = true;
};

} // namespace

bool writeImported(const ByteChannel& write, Imported& imported) {
    return Transfer(write, false).run(imported);
}

bool readImported(const ByteChannel& read, Imported& imported) {
    return Transfer(read, true).run(imported);
}

} // namespace limn
