#include "ui/files/ExportDialog.h"

#include "core/base/Limits.h"
#include "core/stage/NamedFiles.h"
#include "ui/common/Dialogs.h"
#include "ui/common/OpenEditor.h"
#include "ui/common/Widgets.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QElapsedTimer>
#include <QFileInfo>
#include <QProgressDialog>
#include <QPushButton>

namespace limn {
namespace {

// The choices of the content.
constexpr double stillChoice = 0;
constexpr double turntableChoice = 2;
const char* const suffixes[] = {"png", "gif", "mp4"};
const glm::dvec2 usualSize(1920, 1080);
constexpr std::array refinedSamples{0, 64, 256, limits::samples};
constexpr double gifSide = 640; // a larger GIF is slow to make, and too heavy to post

std::vector<Parameter> exportSettings() {
    using Type = Parameter::Type;
    const auto make = [](const QString& label, Type type, double initial, const QStringList& choices = {},
                         const QString& tooltip = {}) {
        return Parameter{.name = label,
                         .label = label,
                         .tooltip = tooltip,
                         .type = type,
                         .initial = glm::dvec4(initial),
                         .choices = choices};
    };
    return {make(tr("Content"), Type::Int, stillChoice, {tr("still"), tr("timeline"), tr("turntable")}),
            make(tr("Format"), Type::Int, 0, {tr("PNG sequence"), "GIF", "MP4"},
                 tr("Of a timeline or turntable. GIF and MP4 need ffmpeg")),
            make(tr("Width"), Type::Int, usualSize.x),
            make(tr("Height"), Type::Int, usualSize.y),
            make(tr("Lock aspect ratio"), Type::Bool, 1, {}, tr("Width and height change together")),
            make(tr("Anti-aliasing"), Type::Bool, 1),
            make(tr("Refinement"), Type::Int, 0, {tr("off"), tr("64 samples"), tr("256 samples"), tr("1024 samples")},
                 tr("Averages many frames, for soft shadows, depth of field and motion blur")),
            make(tr("Transparent"), Type::Bool, 0, {}, tr("Leave the background clear")),
            make(tr("Scale lines"), Type::Bool, 1, {},
                 tr("Widths in pixels grow with the image, so that it looks like the viewport")),
            make(tr("Frame rate"), Type::Float, 30)};
}

QString progressText(double fraction, double secondsSoFar) {
    constexpr double secondsToJudge = 3; // the first frame also compiles
    if (fraction <= 0 || secondsSoFar < secondsToJudge)
        return tr("Exporting...");
    const double left = secondsSoFar * (1 - fraction) / fraction;
    return left < 90 ? tr("About %1 s left").arg(std::ceil(left)) : tr("About %1 min left").arg(std::round(left / 60));
}

} // namespace

ExportDialog::ExportDialog(Workspace& workspace, Viewport& viewport, QWidget* window)
    : QDialog(window), m_workspace(workspace), m_viewport(viewport), m_settings(exportSettings()),
      m_cameras(new QComboBox), m_form(new ParameterForm), m_summary(hintLabel({})) {
    setWindowTitle(tr("Export"));
    for (const Parameter& parameter : m_settings)
        m_values.push_back(parameter.initial);
    m_form->setParameters(m_settings);
    m_form->setMinimumSize(fontMetrics().averageCharWidth() * 52, m_form->widget()->sizeHint().height() + 4);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_copy = buttons->addButton(tr("Copy to Clipboard"), QDialogButtonBox::ActionRole);
    buttons->addButton(tr("Export..."), QDialogButtonBox::AcceptRole)->setDefault(true);
    QVBoxLayout* layout = column(this);
    layout->addSpacing(8);
    m_cameraRow = ParameterForm::labeledRow(tr("Camera"), m_cameras);
    m_cameraRow->setContentsMargins(ParameterForm::headerMargins);
    layout->addWidget(m_cameraRow);
    layout->addWidget(m_form);
    constexpr int mostLines = 4; // or a note would move the buttons from under a click that commits a size
    m_summary->setMinimumHeight(2 * m_summary->margin() + mostLines * fontMetrics().lineSpacing());
    layout->addWidget(m_summary);
    layout->addLayout(row({buttons}, 10));

    connect(m_form, &ParameterForm::edited, this, [this](const Parameter& parameter, const QJsonValue& value) {
        const size_t index = std::ranges::find(m_settings, parameter.name, &Parameter::name) - m_settings.begin();
        const bool sizeFollows = index <= Format && glm::dvec2(setting(Width), setting(Height)) == suggestedSize();
        decodeValue(parameter, value, m_values[index] = parameter.initial);
        m_choseRefinement = m_choseRefinement || index == Refinement;
        if (index == Width && setting(LockAspect) != 0)
            m_values[Height].x = std::round(setting(Width) / aspect());
        else if (index == Height && setting(LockAspect) != 0)
            m_values[Width].x = std::round(setting(Height) * aspect());
        if (sizeFollows) {
            m_values[Width].x = suggestedSize().x;
            m_values[Height].x = suggestedSize().y;
        }
        for (const Setting side : {Width, Height})
            m_values[side].x = std::clamp(setting(side), 1.0, double(limits::imageSide));
        m_values[Fps].x = std::clamp(setting(Fps), 0.1, 240.0);
        if (setting(LockAspect) == 0 && (index == Width || index == Height))
            m_workspace.document().apply(
                tr("Change aspect ratio"),
                [this](Project& project) { project.timeline.aspect = setting(Width) / setting(Height); }, m_gesture);
        refresh();
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::exportFile);
    connect(m_copy, &QPushButton::clicked, this, [this] {
        accept();
        copyToClipboard(job().still, camera());
    });
}

void ExportDialog::showEvent(QShowEvent* event) {
    QDialog::showEvent(event);
    if (const double fps = m_workspace.project().timeline.frameRate(); std::exchange(m_projectFps, fps) != fps)
        m_values[Fps].x = fps;
    if (std::round(setting(Width) / aspect()) != setting(Height) &&
        std::round(setting(Height) * aspect()) != setting(Width)) {
        m_values[Width].x = suggestedSize().x;
        m_values[Height].x = suggestedSize().y;
    }
    m_gesture = newGesture();
    listCameras();
    refresh();
}

glm::dvec2 ExportDialog::suggestedSize() const {
    const double longer = suffix() == "gif" ? gifSide : usualSize.x;
    const glm::dvec2 size = longer * glm::min(glm::dvec2(aspect(), 1 / aspect()), 1.0);
    return glm::max(2.0 * glm::round(size / 2.0), 2.0); // even, as a video needs
}

/// It offers the one that is looked through, else the last choice, else the first shot.
void ExportDialog::listCameras() {
    const auto& cameras = m_workspace.project().cameras;
    const bool choseView = m_cameras->count() > 1 && m_cameras->currentIndex() == 0 && !m_viewport.settings().shot;
    const QString wanted = m_viewport.settings().shot.value_or(m_cameras->currentData().toString());
    m_cameras->clear();
    m_cameras->addItem(tr("Viewport"));
    for (const auto& entry : cameras)
        m_cameras->addItem(entry.first, entry.first);
    m_cameras->setCurrentIndex(choseView || cameras.empty() ? 0 : std::max(m_cameras->findData(wanted), 1));
    m_cameraRow->setVisible(!cameras.empty());
}

const Camera* ExportDialog::shot() const {
    const auto& cameras = m_workspace.project().cameras;
    const auto found = cameras.find(m_cameras->currentData().toString());
    return m_cameras->currentIndex() > 0 && found != cameras.end() ? &found->second : nullptr;
}

Camera ExportDialog::camera() const {
    if (const Camera* chosen = shot())
        return *chosen;
    const Camera working = m_viewport.workingCamera();
    const ViewSettings& view = m_viewport.settings();
    return view.frameGuide && !view.shot && working.keys.isEmpty() ? m_viewport.framedCamera() : working;
}

QString ExportDialog::suffix() const {
    return suffixes[setting(Content) == stillChoice ? 0 : int(setting(Format))];
}

ExportJob ExportDialog::job() const {
    const Timeline& timeline = m_workspace.project().timeline;
    const double shownHeight =
        shot() || m_viewport.settings().frameGuide ? m_viewport.frame().height() : m_viewport.height();
    ExportJob made{.output = '.' + suffix(),
                   .still = {{setting(Width), setting(Height)},
                             setting(Samples) != 0 ? std::max(refinedSamples.at(size_t(setting(Refinement))), 4) : 1,
                             setting(Content) == stillChoice ? timeline.time : 0,
                             setting(ScaleLines) != 0 ? float(setting(Height) / std::max(shownHeight, 1.0)) : 1,
                             setting(Transparent) != 0},
                   .fps = setting(Fps),
                   .turntable = setting(Content) == turntableChoice,
                   .duration = timeline.duration};
    if (setting(Content) != stillChoice)
        made.frames = made.wholeTimeline();
    return made;
}

void ExportDialog::refresh() {
    const bool still = setting(Content) == stillChoice;
    if (!m_choseRefinement)
        m_values[Refinement].x =
            double(std::ranges::lower_bound(refinedSamples, still ? m_viewport.settings().refinedSamples : 0) -
                   refinedSamples.begin());
    m_form->setValues([&](const Parameter&, size_t index) {
        FieldValue shown;
        shown.value.numbers = m_values[index];
        if (index == Refinement && setting(Samples) == 0)
            shown.whyUnused = tr("This needs anti-aliasing.");
        if ((index == Format || index == Fps) && still)
            shown.whyUnused = tr("This is for a timeline or a turntable.");
        return shown;
    });
    m_copy->setEnabled(still);
    const QString summary =
        still ? tr("One image, at %1 s.").arg(job().still.seconds)
              : tr("%1 frames, over the timeline's %2 s.").arg(job().wholeTimeline().last + 1).arg(job().duration);
    m_summary->setText((QStringList(summary) + job().caveats()).join('\n'));
}

bool ExportDialog::withProgress(const std::function<bool(const Stage&, Diagnostics&, const ProgressReport&)>& work) {
    constexpr int steps = 1000;
    QProgressDialog progress(tr("Exporting..."), tr("Cancel"), 0, steps + 1, parentWidget());
    progress.setWindowTitle(windowTitle());
    progress.setWindowModality(Qt::ApplicationModal);
    progress.show();
    m_workspace.finishReloading();
    const Stage stage = m_workspace.stage(); // a file may reload meanwhile
    Diagnostics problems = m_viewport.renderer().slowLooksOf(stage);
    QElapsedTimer clock;
    clock.start();
    const bool done = !problems.hasErrors() && work(stage, problems, [&](double fraction) {
        progress.setLabelText(progressText(fraction, double(clock.elapsed()) / 1000));
        progress.setValue(int(fraction * steps));
        QApplication::processEvents();
        m_viewport.renderer().current(); // drawing the dialog may have made another context current
        return !progress.wasCanceled();
    });
    progress.close();
    showProblems(parentWidget(), done ? tr("The export has warnings.") : tr("The export failed."), problems);
    return done;
}

void ExportDialog::exportFile() {
    commitOpenEditor();
    ExportJob wanted = job();
    const QString& project = m_workspace.document().path();
    wanted.output =
        askFileToSave(this, tr("Export"), suffix().toUpper() + " (*." + suffix() + ')',
                      (project.isEmpty() ? QString("limn") : QFileInfo(project).completeBaseName()) + '.' + suffix());
    const bool replacesFrames = wanted.frames && !wanted.isVideo() && QFileInfo::exists(framePath(wanted.output, 0));
    if (wanted.output.isEmpty() || (replacesFrames && ask(this, tr("Frames of this name exist. Overwrite them?"), {},
                                                          {tr("Overwrite"), tr("Cancel")}) != 0))
        return;
    wanted.inputs = inputsOf(m_workspace.project(), m_workspace.stage());
    accept();
    if (withProgress([&](const Stage& stage, Diagnostics& problems, const ProgressReport& report) {
            return runExport(m_viewport.renderer().current(), stage, camera(), m_workspace.assets().meshVariants(),
                             wanted, problems, report);
        }))
        emit said(tr("Exported %1").arg(wanted.output));
}

void ExportDialog::copyToClipboard(const StillOptions& options, const Camera& camera) {
    QImage image;
    if (!withProgress([&](const Stage& stage, Diagnostics& problems, const ProgressReport& report) {
            image = renderStill(m_viewport.renderer().current(), stage, camera, m_workspace.assets().meshVariants(),
                                options, problems, report);
            return !image.isNull();
        }))
        return;
    QApplication::clipboard()->setImage(image);
    emit said(tr("Copied the image to the clipboard"));
}

void ExportDialog::copyViewToClipboard() {
    const ViewSettings& view = m_viewport.settings();
    copyToClipboard({m_viewport.deviceSize(), view.samples > 1 ? std::max(view.samples, view.refinedSamples) : 1,
                     m_workspace.project().timeline.time, float(m_viewport.devicePixelRatioF())},
                    m_viewport.camera());
}

} // namespace limn
