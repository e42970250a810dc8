#include "ui/common/ConflictBar.h"

#include "core/base/Diagnostic.h"
#include "ui/common/Widgets.h"

#include <QFileInfo>
#include <QPushButton>

namespace limn {

ConflictBar::ConflictBar(const QList<QAction*>& answers) : m_text(plainLabel()) {
    setProperty("role", "notice");
    setAccessibleName(limn::tr("Changed on disk"));
    m_text->setWordWrap(true);
    QHBoxLayout* layout = row({}, 6);
    layout->addWidget(m_text, 1);
    for (QAction* answer : answers) {
        auto* button = new QPushButton(answer->iconText());
        button->setAccessibleName(button->text());
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QPushButton::clicked, answer, &QAction::trigger);
        layout->addWidget(button);
    }
    setLayout(layout);
}

void ConflictBar::showFor(const QString& path) {
    m_text->setText(limn::tr("%1 has changed on disk.").arg(QFileInfo(path).fileName()));
    setHidden(path.isEmpty());
}

} // namespace limn
