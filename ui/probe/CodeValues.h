#pragma once

#include "core/probe/Listing.h"
#include "ui/code/CodeEditor.h"

namespace limn {

/// Lies over an editor's text. It writes the probed values beside their lines, and dims the lines that did not run.
class CodeValues : public QWidget {
    Q_OBJECT

public:
    explicit CodeValues(CodeEditor& editor);

    void setListing(std::map<int, LineValues> listing);
    bool isDimmed(int line) const { return m_listing.contains(line) && m_listing.at(line).runs == 0; }
    /// All that stands beside the line, an entry a line.
    QString textAt(int line) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void paintValues(QPainter& painter, const LineValues& values, QRect room) const;

    CodeEditor& m_editor;
    std::map<int, LineValues> m_listing;
};

} // namespace limn
