#include "ui/common/NoticeBar.h"

#include "ui/common/Widgets.h"

namespace limn {

NoticeBar::NoticeBar() : m_text(plainLabel()) {
    setProperty("role", "notice");
    m_text->setAccessibleName(tr("Notice"));
    m_text->setWordWrap(true);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setLayout(row({m_text, toolButton(addCommand(this, tr("Close the Notice"), "close", {}, [this] { hide(); }))}, 6));
    hide();
}

void NoticeBar::say(const QString& text) {
    m_text->setText(text);
    show();
}

} // namespace limn
