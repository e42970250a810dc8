#pragma once

#include "ui/code/CodePanel.h"
#include "ui/probe/CodeValues.h"
#include "ui/probe/ProbeSession.h"

#include <QPointer>

namespace limn {

/// Ties the probe to the shader that the code panel shows.
class CodeProbe : public QObject {
    Q_OBJECT

public:
    CodeProbe(CodePanel& code, ProbeSession& session);

    /// For the menu.
    QList<QAction*> commands() const { return m_commands; }
    /// At the cursor's line. Nothing if no shader is open.
    std::optional<Watch> watchOf(const QString& expression) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void followTab();
    void followEdit(int position, int removed, int added);
    void followCursor();
    void refresh();
    std::optional<Watch> selectedWatch() const;

    CodePanel& m_code;
    ProbeSession& m_session;
    QPointer<ShaderTab> m_tab;
    QPointer<CodeValues> m_values;
    QList<QAction*> m_commands;
    int m_lines = 0;
    QString m_answeredText; ///< The tab's text when the effect was last read. Values fit no other.
};

} // namespace limn
