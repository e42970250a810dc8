#pragma once

#include <QTextBrowser>

namespace limn {

/// Shows a page of the manual, which travels inside the program. A topic is a page's file name, with `#` and a heading
/// as a link would write it: "editor.md#effects".
class ManualPage : public QTextBrowser {
    Q_OBJECT

public:
    ManualPage();

    /// False if there is no such page or heading.
    bool showTopic(const QString& topic);
    const QString& page() const { return m_page; }
    static QString textOf(const QString& page);

signals:
    void topicShown(const QString& topic);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void load(const QString& page);
    void fitImages(QTextDocument& text) const;

    QString m_page;
};

} // namespace limn
