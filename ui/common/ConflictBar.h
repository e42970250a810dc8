#pragma once

#include <QFrame>

class QLabel;

namespace limn {

/// Says that a file with unsaved edits has changed on disk. It takes no focus, so that typing cannot answer it.
class ConflictBar : public QFrame {
public:
    /// A button for each.
    explicit ConflictBar(const QList<QAction*>& answers);

    /// Hides for an empty path.
    void showFor(const QString& path);

private:
    QLabel* m_text;
};

} // namespace limn
