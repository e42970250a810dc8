#include "core/export/native/Planning.h"

#include "core/base/Paths.h"

#include <QRegularExpression>

namespace limn::native {

void Planning::warn(const QString& text) {
    if (!m_said.contains(text))
        source.warn(diagnostics, text);
    m_said << text;
}

bool Planning::takes(const Look& look) {
    if (look.effect && !look.effect->code)
        warn(tr("%1 is a Unity shader, and so is left out").arg(look.effect->files[0]));
    return look.effect && look.effect->code;
}

bool Planning::attempt(const Effect& effect, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const shader::Inexpressible& fault) {
        const bool isOwn = fault.line / linesPerFile < effect.files.size();
        diagnostics.error(effect.files[isOwn ? fault.line / linesPerFile : 0], isOwn ? fault.line % linesPerFile : 0,
                          tr("a shader for %1 cannot have '%2'").arg(host.name, fault.what));
        return false;
    }
}

QString FileNames::take(const QString& wanted) {
    constexpr int longest = 60;
    static const QRegularExpression unfit(R"([^\w -]|^ | $)", QRegularExpression::UseUnicodePropertiesOption);
    const QString plain = wanted.isEmpty() ? QString("_") : portableName(wanted.left(longest).replace(unfit, "_"));
    QString name = plain;
    for (int number = 2; m_taken.contains(name.toLower()); ++number)
        name = plain + '-' + QString::number(number);
    m_taken << name.toLower();
    return name;
}

QString identifierOf(const QString& name) {
    static const QRegularExpression word("[A-Za-z0-9]+");
    QString made;
    for (const QRegularExpressionMatch& match : word.globalMatch(name))
        made = prefixed(made, match.captured());
    return made.isEmpty() || !made[0].isLower() || made.startsWith("gl") || made.startsWith("webgl")
               ? prefixed("own", made)
               : made;
}

} // namespace limn::native
