#pragma once

#include <QJsonArray>
#include <QJsonObject>
#include <QStringList>

#include <map>
#include <span>

namespace limn::unity {

QJsonArray arrayOf(const float* numbers, int count);

/// A binary glTF file as it is put together.
class Glb {
public:
    enum class Component { UnsignedShort = 5123, UnsignedInt = 5125, Float = 5126 };

    /// Each `add` returns the new item's index in its list.
    int add(const QString& list, const QJsonObject& item);
    int addView(const QByteArray& bytes);
    template <class Values>
    int addAccessor(const Values& values, int components, Component type = Component::Float, bool bounded = false) {
        return addAccessorOfBytes(std::as_bytes(std::span(values)), components, type, bounded);
    }
    void extend(QJsonObject& owner, const QString& name, const QJsonObject& content);
    QByteArray bytes() const;

private:
    int addAccessorOfBytes(std::span<const std::byte> values, int components, Component type, bool bounded);

    std::map<QString, QJsonArray> m_lists;
    QStringList m_extensions;
    QByteArray m_binary;
};

} // namespace limn::unity
