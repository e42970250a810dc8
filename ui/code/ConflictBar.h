#pragma once

#include <QFrame>

class QLabel;

namespace limn {

class OpenShader;

/// Says that a shader with unsaved edits has changed on disk. It takes no focus, so that typing cannot answer it.
class ConflictBar : public QFrame {
public:
    /// A button for each.
    explicit ConflictBar(const QList<QAction*>& answers);

    /// Hides unless the shader is in conflict.
    void showFor(const OpenShader* shader);

private:
    QLabel* m_text;
};

} // namespace limn
