#pragma once

#include <QMap>
#include <QPlainTextEdit>

namespace limn {

/// A text editor for GLSL, with line numbers, error marks and indentation. It knows no files.
class CodeEditor : public QPlainTextEdit {
    Q_OBJECT

public:
    /// The document must outlive it.
    explicit CodeEditor(QTextDocument& text);

    QString text() const;
    void goToLine(int line);
    void goToOffset(int offset);
    /// Messages by line, from 1.
    void setErrors(const QMap<int, QString>& errors);
    const QMap<int, QString>& errors() const { return m_errors; }
    void toggleComment();
    /// Calls `visit` with each line's number, its box in the viewport, and where its text ends.
    void forEachVisibleLine(const std::function<void(int line, const QRectF& box, double textEnd)>& visit) const;

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void changeSelectedLines(const std::function<QString(const QString&)>& change);
    bool indent(const QKeyEvent& event);

    QWidget* m_gutter;
    QMap<int, QString> m_errors;
};

} // namespace limn
