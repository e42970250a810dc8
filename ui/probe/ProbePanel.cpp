#include "ui/probe/ProbePanel.h"

#include "ui/common/Widgets.h"
#include "ui/fields/NumberField.h"
#include "ui/probe/ProbeTool.h"
#include "ui/probe/Swatch.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QListWidget>
#include <QMenu>
#include <QSpinBox>

namespace limn {
namespace {

constexpr QSize swatchSize(16, 32);

template <int size>
QString describe(const glm::vec<size, float>& numbers) {
    return describeNumbers({&numbers.x, size});
}

QString describe(const Visit& visit) {
    const QString reasons[] = {{}, tr("Discarded"), tr("Failed the depth test"), tr("Failed the stencil test")};
    QStringList lines{visit.effect + ": " + visit.pass +
                      (visit.node.isEmpty() ? QString() : tr(" on %1").arg(visit.node)) +
                      (visit.buffer.isEmpty() ? QString() : tr(" into %1").arg(visit.buffer))};
    if (visit.color)
        lines << tr("Gave %1").arg(describe(*visit.color));
    lines << (visit.result == Visit::Result::Drawn ? tr("After %1").arg(describe(visit.after))
                                                   : reasons[int(visit.result)]);
    return lines.join('\n');
}

/// What it gave, above the color after it.
QIcon swatchesOf(const Visit& visit) {
    QPixmap pixmap(swatchSize);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    const QRect square(0, 0, swatchSize.width(), swatchSize.width() - 1);
    if (visit.color)
        paintSwatch(painter, square, *visit.color);
    if (visit.result == Visit::Result::Drawn)
        paintSwatch(painter, square.translated(0, swatchSize.width()), visit.after);
    painter.end();
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected); // else the selection tints it
    return icon;
}

QListWidget* makeList(const QString& name, const QString& hint) {
    auto* list = new QListWidget;
    list->setAccessibleName(name);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->setWordWrap(true);
    list->setSpacing(2);
    list->setMinimumHeight(3 * list->fontMetrics().height());
    setEmptyHint(list, hint);
    return list;
}

/// Rows are used again, so that the list keeps its place while the values move.
void setRowCount(QListWidget& list, int count) {
    while (list.count() > count)
        delete list.takeItem(list.count() - 1);
    while (list.count() < count)
        list.addItem(QString());
}

void fillRow(QListWidgetItem& item, const QString& text, const QColor& color) {
    item.setText(text);
    item.setToolTip(plainTooltip(text));
    item.setForeground(color);
}

QLabel* wrappingLabel(const QString& name) {
    QLabel* label = plainLabel();
    label->setAccessibleName(name);
    label->setWordWrap(true);
    label->setMargin(4);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QString valuesOf(const Visit* visit, int watch) {
    constexpr size_t mostShown = 12;
    const std::vector<WatchValue> values = visit ? valuesOfWatch({visit, 1}, watch) : std::vector<WatchValue>();
    QStringList texts;
    for (const WatchValue& value : std::span(values).first(std::min(values.size(), mostShown)))
        texts << describeValue(*value.type, value.numbers);
    if (values.size() > mostShown)
        texts << tr("and %1 more").arg(values.size() - mostShown);
    return values.empty() ? tr("The pixel never reaches this line") : texts.join(", ");
}

} // namespace

ProbePanel::ProbePanel(Workspace& workspace, Viewport& viewport, CodePanel& code)
    : m_session(*new ProbeSession(workspace, viewport)), m_code(code), m_codeProbe(new CodeProbe(code, m_session)),
      m_menu(new QMenu(tr("&Probe"), this)), m_summary(wrappingLabel(tr("Probed pixel"))),
      m_problems(wrappingLabel(tr("Problems of the probe"))),
      m_history(makeList(tr("Pixel history"), tr("Choose the probe tool, and click a pixel that something draws."))),
      m_watches(
          makeList(tr("Watches"), tr("Select an expression in the code, and press F6 to watch it or F7 to see it."))) {
    new ProbeTool(viewport, m_session);
    m_menu->addActions(m_codeProbe->commands());
    m_menu->addSeparator();
    m_nonFinite =
        addToggle(m_menu, tr("&Mark NaN and Infinity"), {}, {}, [this](bool on) { m_session.setMarksNonFinite(on); });
    addCommand(m_menu, tr("&Stop Probing"), {}, {}, [this] { m_session.stop(); });
    auto* nonFinite = new QCheckBox(m_nonFinite->iconText());
    nonFinite->setAccessibleName(nonFinite->text());
    nonFinite->setToolTip(tr("Magenta where a pass returns NaN, and cyan where it returns infinity"));
    connect(nonFinite, &QCheckBox::clicked, m_nonFinite, &QAction::trigger);
    connect(m_nonFinite, &QAction::toggled, nonFinite, &QCheckBox::setChecked);
    m_problems->setStyleSheet("color: " + theme::error.name());
    m_history->setIconSize(swatchSize);
    setFocusProxy(m_history);
    setFocusPolicy(Qt::StrongFocus);

    QVBoxLayout* layout = column(this);
    layout->addWidget(m_summary);
    layout->addWidget(m_history, 3);
    layout->addWidget(makeLoopRow());
    layout->addWidget(makeWatchRow());
    layout->addWidget(m_watches, 1);
    layout->addWidget(makePictureRows());
    layout->addWidget(m_problems);
    layout->addLayout(row({nonFinite}, 4));
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(m_history, signal, this, [this](QListWidgetItem* item) { open(m_history->row(item)); });
    connect(m_watches, &QListWidget::itemActivated, this, [this](QListWidgetItem* item) {
        const Watch watch = m_session.questions().watches.at(m_watches->row(item));
        m_code.open(watch.file, watch.line);
    });
    connect(&m_session, &ProbeSession::changed, this, &ProbePanel::refresh);
    refresh();
}

QWidget* ProbePanel::makeLoopRow() {
    m_loopRow = new QWidget;
    m_iteration = new QSpinBox;
    m_iteration->setAccessibleName(tr("Loop iteration"));
    m_iteration->setToolTip(tr("Which iteration of the loop the code shows (F8, Shift+F8)"));
    m_loopRow->setLayout(row({m_iteration}, 4));
    connect(m_iteration, &QSpinBox::valueChanged, this, [this](int iteration) {
        m_session.setMoment({m_session.moment().line, iteration - 1});
    });
    return m_loopRow;
}

QWidget* ProbePanel::makeWatchRow() {
    auto* widget = new QWidget;
    QLineEdit* field = searchField(tr("Watch at the cursor's line"));
    connect(field, &QLineEdit::returnPressed, this, [=, this] {
        if (const std::optional<Watch> watch = m_codeProbe->watchOf(field->text())) {
            m_session.addWatch(*watch);
            field->clear();
        }
    });
    field->setEnabled(m_code.current() != nullptr);
    connect(&m_code, &CodePanel::edited, field, [=, this] { field->setEnabled(m_code.current() != nullptr); });
    const auto chosen = [this] {
        return m_watches->currentRow() < 0 ? m_watches->count() - 1 : m_watches->currentRow();
    };
    QAction* show = addCommand(m_watches, tr("Visualize the Watch"), "visible", {}, [=, this] {
        if (chosen() >= 0)
            m_session.showPicture(m_session.questions().watches.at(chosen()));
    });
    QAction* remove =
        addCommand(m_watches, tr("Remove the Watch"), "remove", {}, [=, this] { m_session.removeWatch(chosen()); });
    m_watches->setContextMenuPolicy(Qt::ActionsContextMenu);
    widget->setLayout(row({field, toolButton(show), toolButton(remove)}, 4));
    return widget;
}

QWidget* ProbePanel::makePictureRows() {
    m_pictureRows = new QWidget;
    m_pictured = wrappingLabel(tr("Visualized expression"));
    QAction* close =
        addCommand(m_pictureRows, tr("Back to the Final Image"), "close", {}, [this] { m_session.showPicture({}); });
    for (int end = 0; end < 2; ++end) {
        m_range.at(end) = new NumberField(std::nullopt, 0.01);
        m_range.at(end)->setAccessibleName(end == 0 ? tr("Value shown as black") : tr("Value shown as white"));
        connect(m_range.at(end), &NumberField::edited, this, [=, this](double value) {
            glm::vec2 range = m_session.marks().range;
            range[end] = float(value);
            m_session.setRange(range);
        });
    }
    QVBoxLayout* layout = column(m_pictureRows);
    layout->addLayout(row({m_pictured, toolButton(close)}));
    layout->addLayout(row({plainLabel(tr("Black")), m_range[0], plainLabel(tr("White")), m_range[1]}, 4));
    return m_pictureRows;
}

void ProbePanel::open(int visit) {
    const PixelStory* story = m_session.story();
    if (!story || size_t(visit) >= story->visits.size())
        return;
    const auto [file, line] = std::pair(story->visits[visit].file, story->visits[visit].line);
    m_session.choose(visit);
    m_code.open(file, line);
}

void ProbePanel::refresh() {
    showSummary();
    showHistory();
    showWatches();
    showControls();
}

void ProbePanel::showSummary() {
    const PixelStory* story = m_session.story();
    const std::optional<QPoint> pixel = m_session.pixel();
    m_summary->setVisible(story && pixel);
    if (!story || !pixel)
        return;
    QStringList lines{tr("Pixel %1, %2").arg(pixel->x()).arg(pixel->y()), tr("Color %1").arg(describe(story->color))};
    const int chosen = m_session.chosen();
    const std::optional<SurfacePoint> own = chosen < 0 ? std::nullopt : story->visits[chosen].surface;
    if (const std::optional<SurfacePoint> surface = own ? own : story->surface())
        lines << tr("Position %1").arg(describe(surface->position)) << tr("Normal %1").arg(describe(surface->normal))
              << tr("UV %1").arg(describe(surface->uv)) << tr("Depth %1").arg(describeNumbers({&surface->depth, 1}));
    m_summary->setText(lines.join('\n'));
}

void ProbePanel::showHistory() {
    const PixelStory* story = m_session.story();
    const auto visits = story ? std::span(story->visits) : std::span<const Visit>();
    setRowCount(*m_history, int(visits.size()));
    for (int index = 0; index < int(visits.size()); ++index) {
        const Visit& visit = visits[index];
        fillRow(*m_history->item(index), describe(visit),
                visit.result == Visit::Result::Drawn ? theme::text : theme::dimText);
        m_history->item(index)->setIcon(swatchesOf(visit));
    }
    if (!m_history->hasFocus())
        m_history->setCurrentRow(m_session.chosen());
}

void ProbePanel::showWatches() {
    const PixelStory* story = m_session.story();
    const std::vector<Watch>& watches = m_session.questions().watches;
    setRowCount(*m_watches, int(watches.size()));
    for (int index = 0; index < int(watches.size()); ++index) {
        const Watch& watch = watches[index];
        const bool isAnswered = story && size_t(index) < story->ofWatches.size();
        const bool isWrong = isAnswered && story->ofWatches[index].hasErrors();
        const QString answer = isWrong      ? story->ofWatches[index].items()[0].text
                               : isAnswered ? valuesOf(m_session.visitRunning(watch.file), index)
                                            : tr("No pixel is probed");
        fillRow(*m_watches->item(index),
                QString("%1  (%2:%3)\n%4")
                    .arg(watch.expression, QFileInfo(watch.file).fileName(), QString::number(watch.line), answer),
                isWrong ? theme::error : theme::text);
    }
}

void ProbePanel::showControls() {
    const Moment moment = m_session.moment();
    m_loopRow->setVisible(moment.line > 0);
    if (moment.line > 0) {
        const QSignalBlocker blocker(m_iteration);
        m_iteration->setRange(1, m_session.listing()[moment.line].runs);
        m_iteration->setPrefix(tr("Line %1, iteration ").arg(moment.line));
        m_iteration->setSuffix(tr(" of %1").arg(m_iteration->maximum()));
        m_iteration->setValue(moment.run + 1);
    }
    const Marks& marks = m_session.marks();
    m_pictureRows->setVisible(marks.expression.has_value());
    if (marks.expression)
        m_pictured->setText(tr("Showing %1").arg(marks.expression->expression));
    for (int end = 0; end < 2; ++end)
        m_range.at(end)->setValue(QString::number(marks.range[end]).toDouble());
    m_nonFinite->setChecked(m_session.marksNonFinite());

    Diagnostics problems = m_session.pictureProblems();
    if (m_session.story())
        problems.add(m_session.story()->problems);
    const QString& file = m_session.questions().listedFile;
    if (const Visit* visit = m_session.visitRunning(file)) {
        for (const Diagnostic& problem : visit->code->problems.items())
            problems.error(file, 0, tr("this file's values cannot be shown: %1").arg(problem.text));
        if (visit->isCut)
            problems.warning(file, 0,
                             tr("the code ran too long to keep every value, so those in the middle are left out"));
    }
    m_problems->setText(problems.empty() ? QString() : problems.items()[0].text);
    m_problems->setHidden(problems.empty());
}

} // namespace limn
