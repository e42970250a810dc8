#pragma once

#include "core/export/native/Linker.h"

#include <QJsonObject>

namespace limn::threejs {

/// The GLSL ES of one module, as a JavaScript object.
class Sources {
public:
    /// Returns its key. Code that is there already is shared.
    QString add(const QString& name, const QString& prefix, const native::Linked& code);
    /// An object's literal.
    QString text() const;

private:
    std::vector<std::pair<QString, QString>> m_entries;
};

/// JSON that is also safe inside a page's script element.
QString literalOf(const QByteArray& json);

} // namespace limn::threejs
