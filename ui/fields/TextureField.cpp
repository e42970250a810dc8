#include "ui/fields/TextureField.h"

#include "core/base/Files.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QDragEnterEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QPointer>
#include <QPushButton>

namespace limn {
namespace {

QString imageIn(const QMimeData& data) {
    const QString path = data.urls().value(0).toLocalFile();
    return fileKind(path) == FileKind::Image ? path : QString();
}

QPixmap thumbnail(const Image& image) {
    constexpr int side = 48;
    // In two steps, because a smooth scale reads every pixel of a large image.
    return QPixmap::fromImage(image.pixels.scaled(4 * side, 4 * side)
                                  .convertToFormat(QImage::Format_ARGB32)
                                  .scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                                  .mirrored());
}

} // namespace

TextureField::TextureField(const Parameter& parameter)
    : Field(parameter), m_button(new QPushButton),
      m_clear(addCommand(this, tr("Remove %1").arg(plainCaption(parameter.label)), "close", {},
                         [this] { emit edited(QJsonValue::Null, 0); })) {
    setAcceptDrops(true);
    m_button->setAccessibleName(parameter.label);
    m_button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_button->setIconSize({20, 20});
    m_button->setStyleSheet("text-align: left; padding-left: 6px");
    setLayout(row({m_button, toolButton(m_clear)}));
    connect(m_button, &QPushButton::clicked, this, [this] {
        const QPointer<TextureField> alive(this); // a reloaded shader may rebuild the form meanwhile
        if (const QString path = askFileToOpen(window(), m_parameter.label, imageFilter()); alive && !path.isEmpty())
            emit edited(path, 0);
    });
}

void TextureField::refresh() {
    const auto& image = m_value.value.texture.image;
    const QString path = m_value.written.toString();
    m_button->setText(!path.isEmpty() ? plainCaption(QFileInfo(path).fileName())
                      : image         ? tr("From the model")
                                      : tr("None"));
    m_button->setToolTip(plainTooltip(path.isEmpty() ? tr("Click to choose an image, or drop one here") : path));
    m_clear->setEnabled(image || !path.isEmpty());
    if (!image)
        m_button->setIcon(icon(path.isEmpty() ? "" : "warning"));
    else if (m_shown.lock() != image)
        m_button->setIcon(thumbnail(*image));
    m_shown = image;
}

void TextureField::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!imageIn(*event->mimeData()).isEmpty());
}

void TextureField::dropEvent(QDropEvent* event) {
    emit edited(imageIn(*event->mimeData()), 0);
}

} // namespace limn
