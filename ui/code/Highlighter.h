#pragma once

#include <QSyntaxHighlighter>

namespace limn {

/// Colors GLSL, and Limn's pragmas and hints.
class Highlighter : public QSyntaxHighlighter {
    Q_OBJECT

public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& line) override;
};

} // namespace limn
