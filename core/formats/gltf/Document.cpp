#include "core/formats/gltf/Document.h"

#include "core/formats/gltf/Meshopt.h"
#include "core/formats/gltf/ValueTypes.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QUrl>

namespace limn::gltf {
namespace {

QJsonValue toJson(const tinygltf::Value& value) {
    if (value.IsObject()) {
        QJsonObject object;
        for (const auto& [key, member] : value.Get<tinygltf::Value::Object>())
            object[QString::fromStdString(key)] = toJson(member);
        return object;
    }
    if (value.IsArray()) {
        QJsonArray array;
        for (const tinygltf::Value& item : value.Get<tinygltf::Value::Array>())
            array << toJson(item);
        return array;
    }
    if (value.IsString())
        return QString::fromStdString(value.Get<std::string>());
    return value.IsBool() ? QJsonValue(value.Get<bool>()) : QJsonValue(value.GetNumberAsDouble());
}

/// tinygltf refuses indices without a buffer view, which Draco's and sparse ones are. Points every such accessor at
/// an added view, and returns which they are.
std::vector<int> lendViews(QJsonObject& json) {
    QJsonArray views = json.take("bufferViews").toArray();
    QJsonArray accessors = json.take("accessors").toArray();
    std::vector<int> viewless;
    for (int index = 0; index < accessors.size(); ++index) {
        if (QJsonObject accessor = accessors.at(index).toObject(); accessor.value("bufferView").toInt(-1) < 0) {
            accessor["bufferView"] = views.size();
            accessors[index] = accessor;
            viewless.push_back(index);
        }
    }
    views << QJsonObject{{"buffer", 0}, {"byteLength", 0}};
    json["bufferViews"] = views;
    json["accessors"] = accessors;
    return viewless;
}

tinygltf::Model parse(QJsonObject json) {
    const std::vector<int> viewless = lendViews(json);
    const QByteArray text = QJsonDocument(json).toJson(QJsonDocument::Compact);
    json = {};
    tinygltf::Model gltf;
    std::string errors;
    std::string warnings;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&gltf, &errors, &warnings, text.constData(), unsigned(text.size()),
                                                  {}))
        throw Fault{tr("this is not valid glTF: %1").arg(QString::fromStdString(errors).simplified())};
    for (const int accessor : viewless)
        gltf.accessors[accessor].bufferView = -1;
    gltf.bufferViews.pop_back();
    return gltf;
}

} // namespace

// Buffers and images are kept from tinygltf, which refuses the empty buffer of a meshopt file, a file longer than its
// buffer and a `+` in a name, and would copy them all.
Document::Document(Container& container, Import& import)
    : m_import(import), m_bufferList(container.json.take("buffers").toArray()), m_binary(container.binary) {
    checkValueTypes(container.json);
    for (const char* key : {"materials", "textures", "images", "extensions"})
        json[key] = container.json.value(key);
    container.json.remove("images");
    gltf = parse(std::move(container.json));
}

QByteArrayView Document::view(int index, const QString& usedAt) {
    const tinygltf::BufferView& view = itemOf(gltf.bufferViews, index, "bufferViews", usedAt);
    if (const auto made = m_madeViews.find(index); made != m_madeViews.end())
        return made->second;
    const QString at = pointerTo("bufferViews", index);
    if (const QJsonValue meshopt = extensionOf(view.extensions, "EXT_meshopt_compression"); meshopt.isObject())
        return m_madeViews[index] = decompress(meshopt, at);
    return range(view.buffer, view.byteOffset, view.byteLength, at);
}

int Document::addView(const QByteArray& bytes) {
    const int index = int(gltf.bufferViews.size());
    gltf.bufferViews.emplace_back();
    m_madeViews[index] = bytes;
    return index;
}

QByteArray Document::readBuffer(int index, const QString& usedAt) {
    const QString uri = itemOf(std::as_const(m_bufferList), index, "buffers", usedAt)["uri"].toString();
    if (uri.isEmpty() && index == 0)
        return m_binary;
    if (uri.isEmpty())
        throw Fault{tr("the buffer has no 'uri', and no compression that Limn reads"), pointerTo("buffers", index)};
    if (const auto data = dataOf(uri))
        return *data;
    const QString file = m_import.locate(uri);
    if (QFileInfo::exists(file) && !m_import.mayBeBuffer(file))
        throw Fault{
            tr("'%1' lies outside the model's folder, where a buffer's name must end in .bin").arg(realPath(file)),
            pointerTo("buffers", index)};
    if (const auto bytes = m_import.read(file)) {
        m_import.vouchFor(file);
        return *bytes;
    }
    throw Fault{tr("cannot read '%1', which the model names").arg(QUrl::fromPercentEncoding(uri.toUtf8())),
                pointerTo("buffers", index)};
}

QByteArrayView Document::range(int buffer, size_t offset, size_t length, const QString& at) {
    if (!m_buffers.contains(buffer))
        m_buffers.emplace(buffer, readBuffer(buffer, at));
    const QByteArrayView bytes = m_buffers[buffer];
    if (offset > size_t(bytes.size()) || length > size_t(bytes.size()) - offset)
        throw Fault{tr("it reaches past the end of its buffer, which may be cut off"), at};
    return bytes.sliced(qsizetype(offset), qsizetype(length));
}

QByteArray Document::decompress(const QJsonValue& meshopt, const QString& at) {
    const QByteArrayView packed = range(meshopt["buffer"].toInt(-1), size_t(meshopt["byteOffset"].toInteger()),
                                        size_t(meshopt["byteLength"].toInteger()), at);
    if (const auto bytes = decodeMeshopt(packed, meshopt))
        return *bytes;
    throw Fault{tr("its meshopt data is damaged, or of a newer version"), at};
}

QJsonValue extensionOf(const tinygltf::ExtensionMap& extensions, const char* name) {
    const auto found = extensions.find(name);
    return found == extensions.end() ? QJsonValue(QJsonValue::Undefined) : toJson(found->second);
}

} // namespace limn::gltf
