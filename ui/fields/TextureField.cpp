#include "ui/fields/TextureField.h"

#include "core/base/Files.h"
#include "core/base/Flip.h"
#include "core/editing/MapSets.h"
#include "ui/common/Dialogs.h"
#include "ui/common/Drops.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"
#include "ui/fields/MappingRows.h"

#include <QDragEnterEvent>
#include <QFileInfo>
#include <QMenu>
#include <QMimeData>
#include <QPointer>
#include <QPushButton>
#include <QStyleOptionButton>
#include <QStylePainter>

namespace limn {
namespace {

/// It drops the start of a name that is too long, since the maps of a set differ only in their ends.
class NameButton : public QPushButton {
protected:
    void paintEvent(QPaintEvent*) override {
        constexpr int afterIcon = 4; // pixels that the style leaves
        QStyleOptionButton option;
        initStyleOption(&option);
        const int room = style()->subElementRect(QStyle::SE_PushButtonContents, &option, this).width() -
                         (icon().isNull() ? 0 : iconSize().width() + afterIcon);
        const bool isFile = text().contains('.');
        if (isFile && fontMetrics().horizontalAdvance(text()) > room)
            option.text = text().section('.', 0, -2);
        option.text =
            fontMetrics().elidedText(option.text, isFile ? Qt::ElideLeft : Qt::ElideRight, room, Qt::TextShowMnemonic);
        QStylePainter(this).drawControl(QStyle::CE_PushButton, option);
    }
};

QString imageIn(const QMimeData& data) {
    const QString path = droppedFiles(data).value(0);
    return data.urls().size() == 1 && fileKind(path) == FileKind::Image ? path : QString();
}

/// Such as "1-A", or nothing for an image as it is.
QString badgeOf(const MapOptions& options) {
    const QString channels = options.channel >= 0 ? QString("RGBA"[options.channel]) : options.invert ? "x" : "";
    return ((options.flipGreen ? "DX " : "") + QString(options.invert ? "1-" : "") + channels).trimmed();
}

QPixmap thumbnail(const Image& image, bool isData) {
    constexpr int side = 48;
    // In two steps, because a smooth scale reads every pixel of a large image.
    return QPixmap::fromImage(flipped(image.pixels.scaled(4 * side, 4 * side)
                                          .convertToFormat(isData ? QImage::Format_RGBX8888 : QImage::Format_ARGB32)
                                          .scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)));
}

} // namespace

TextureField::TextureField(const Parameter& parameter)
    : Field(parameter), m_button(new NameButton),
      m_clear(addCommand(this, tr("Remove %1").arg(plainCaption(parameter.label)), "close", {},
                         [this] { emit edited(QJsonValue::Null, 0); })),
      m_options(new QToolButton) {
    setAcceptDrops(true);
    m_button->setAccessibleName(parameter.label);
    m_button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_button->setIconSize({20, 20});
    m_button->setStyleSheet("text-align: left; padding-left: 6px; padding-right: 2px");
    auto* menu = new QMenu(this);
    m_options->setMenu(menu);
    m_options->setPopupMode(QToolButton::InstantPopup);
    m_options->setIcon(icon("channels"));
    m_options->setAccessibleName(tr("%1 channels").arg(parameter.label));
    m_options->setToolTip(tr("Use one channel, invert, flip green, or give the map UVs of its own"));
    QHBoxLayout* buttons = row({m_button, m_options, toolButton(m_clear)});
    buttons->setSpacing(1);
    column(this)->addLayout(buttons);
    m_options->hide();
    connect(menu, &QMenu::aboutToShow, this, [=, this] { fillOptions(menu); });
    connect(m_button, &QPushButton::clicked, this, [this] {
        const QPointer<TextureField> alive(this); // a reloaded shader may rebuild the form meanwhile
        if (const QString path = askFileToOpen(window(), m_parameter.label, imageFilter()); alive && !path.isEmpty())
            assign(path);
    });
}

MapValue TextureField::map() const {
    MapValue found;
    decodeMap(m_value.written, found);
    return found;
}

void TextureField::assign(const QString& path) {
    MapValue chosen = mapFromFile(m_parameter, path);
    chosen.mapping = map().mapping;
    emit edited(encodeMap(chosen, m_value.written), 0);
}

void TextureField::setMapping(const std::optional<UvMapping>& mapping, Gesture gesture) {
    emit edited(encodeMap({map().path, map().options, mapping}, m_value.written), gesture);
}

void TextureField::fillOptions(QMenu* menu) {
    const MapOptions now = map().options;
    const auto offer = [&](const QString& text, bool isOn, const MapOptions& options) {
        addToggle(menu, text, {}, {}, [this, options](bool) {
            emit edited(encodeMap({map().path, options, map().mapping}, m_value.written), 0);
        })->setChecked(isOn);
    };
    menu->clear();
    const QStringList channels{tr("A&ll Channels"), tr("&Red Only"), tr("&Green Only"), tr("&Blue Only"),
                               tr("&Alpha Only")};
    for (int channel = -1; channel < 4; ++channel)
        offer(channels[channel + 1], now.channel == channel, {now.flipGreen, channel, now.invert});
    menu->addSeparator();
    offer(tr("&Invert"), now.invert, {now.flipGreen, now.channel, !now.invert});
    offer(tr("&Flip Green (DirectX)"), now.flipGreen, {!now.flipGreen, now.channel, now.invert});
    menu->addSeparator();
    QAction* own = addToggle(menu, tr("&Own UV Mapping"), {}, {},
                             [this](bool isOn) { setMapping(isOn ? std::optional(UvMapping()) : std::nullopt, 0); });
    own->setChecked(m_value.value.mapping.has_value());
    setAvailable(own, map().mapping || !m_value.value.mapping, tr("The model's own mapping can only be changed"));
}

void TextureField::refresh() {
    const auto& image = m_value.value.texture.image;
    const QString path = map().path.value_or(m_parameter.initialSource.toString());
    m_options->setVisible(image && !m_parameter.plain);
    m_options->setText(badgeOf(map().options));
    m_options->setToolButtonStyle(m_options->text().isEmpty() ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextOnly);
    m_button->setText(!path.isEmpty() ? plainCaption(QFileInfo(path).fileName())
                      : image         ? tr("From the model")
                                      : tr("None"));
    m_button->setToolTip(plainTooltip(path.isEmpty() ? tr("Click to choose an image, or drop one here") : path));
    m_clear->setEnabled(image || !path.isEmpty());
    if (!image)
        m_button->setIcon(icon(path.isEmpty() ? "" : "warning"));
    else if (m_shown.lock() != image)
        m_button->setIcon(thumbnail(*image, m_parameter.meaning == Parameter::Meaning::Data));
    m_shown = image;
    const std::optional<UvMapping>& mapping = m_value.value.mapping;
    if (mapping && !m_mapping) {
        m_mapping = new MappingRows;
        layout()->addWidget(m_mapping);
        connect(m_mapping, &MappingRows::edited, this, &TextureField::setMapping);
    }
    if (m_mapping) {
        m_mapping->setVisible(image && mapping);
        m_mapping->setMapping(mapping.value_or(UvMapping()));
    }
}

void TextureField::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!imageIn(*event->mimeData()).isEmpty());
}

void TextureField::dropEvent(QDropEvent* event) {
    assign(imageIn(*event->mimeData()));
}

} // namespace limn
