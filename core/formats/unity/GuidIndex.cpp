#include "core/formats/unity/GuidIndex.h"

#include "core/base/Files.h"
#include "core/base/Limits.h"
#include "core/dialects/shaderlab/AssetFolder.h"

#include <QRegularExpression>

namespace limn::unity {

GuidIndex::GuidIndex(const QString& file) : m_unsearched(projectFolders(file)) {}

QString GuidIndex::fileWith(const QString& guid) {
    static const QRegularExpression own(R"((*ANYCRLF)^guid:\s*(\w+))", QRegularExpression::MultilineOption);
    while (!guid.isEmpty() && !m_files.contains(guid) && !m_unsearched.isEmpty()) {
        Diagnostics ignored;
        for (const QString& meta : filesBelow(m_unsearched.takeFirst(), {"*.meta"}))
            m_files[own.match(readText(meta, limits::projectBytes, ignored).value_or(QString())).captured(1)] =
                meta.chopped(5);
    }
    return guid.isEmpty() ? QString() : m_files.value(guid);
}

} // namespace limn::unity
