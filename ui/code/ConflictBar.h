#pragma once

#include <QFrame>

class QLabel;

namespace limn {

class ShaderTab;

/// Says that a shader with unsaved edits has changed on disk. It takes no focus, so that typing cannot answer it.
class ConflictBar : public QFrame {
public:
    /// A button for each.
    explicit ConflictBar(const QList<QAction*>& answers);

    /// Hides unless the tab is in conflict.
    void showFor(const ShaderTab* tab);

private:
    QLabel* m_text;
};

} // namespace limn
