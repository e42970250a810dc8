#include "core/project/Document.h"

#include <ranges>

#include "core/base/Files.h"
#include "core/project/ProjectFile.h"

namespace limn {
namespace {

bool hasKeyedCamera(const Project& project) {
    return project.camera && !project.camera->keys.isEmpty();
}

/// The camera and the playhead are no part of an edit. A camera with keys is work like any other.
void takeView(Project& project, const Project& other) {
    if (!hasKeyedCamera(project) && !hasKeyedCamera(other))
        project.camera = other.camera;
    project.timeline.time = other.timeline.time;
}

} // namespace

/// Holds the project as it is on the step's other side: before it while it is done, after it while it is undone.
/// It is pushed when its edit is made already.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& description, ProjectDelta before, Gesture gesture)
        : QUndoCommand(description), m_document(document), m_other(std::move(before)), m_gesture(gesture) {}

    void undo() override { m_document.exchange(m_other); }
    void redo() override {
        if (std::exchange(m_pushed, true))
            m_document.exchange(m_other);
    }
    int id() const override { return m_gesture == 0 ? -1 : 1; }
    bool mergeWith(const QUndoCommand* command) override {
        const auto* next = static_cast<const Step*>(command);
        if (next->m_gesture != m_gesture)
            return false;
        const Project& now = m_document.project();
        Project before = m_other.restore(next->m_other.restore(now));
        takeView(before, now);
        setObsolete(before == now);
        m_other = ProjectDelta(now, std::move(before));
        return true;
    }

    size_t bytes() const { return m_other.bytes(); }
    std::unique_ptr<Step> copy(Gesture gesture) const {
        return std::make_unique<Step>(m_document, text(), m_other, gesture);
    }
    Gesture gesture() const { return m_gesture; }

private:
    Document& m_document;
    ProjectDelta m_other;
    Gesture m_gesture;
    bool m_pushed = false;
};

Gesture newGesture() {
    static Gesture last = 0;
    return ++last;
}

Document::Document(size_t historyLimit) : m_historyLimit(historyLimit) {
    m_undo.setUndoLimit(mostSteps);
}

const Document::Step& Document::stepAt(int index) const {
    return *static_cast<const Step*>(m_undo.command(index));
}

size_t Document::historyBytes() const {
    size_t sum = 0;
    for (int index = 0; index < m_undo.count(); ++index)
        sum += stepAt(index).bytes();
    return sum;
}

/// QUndoStack counts steps alone, and cannot drop its oldest on demand, so the newest are pushed afresh.
void Document::trimHistory() {
    if (historyBytes() <= m_historyLimit)
        return;
    std::vector<std::unique_ptr<Step>> kept;
    size_t bytes = 0;
    for (int index = m_undo.count() - 1; index >= 0; --index) {
        const Step& step = stepAt(index);
        bytes += step.bytes();
        if (!kept.empty() && bytes > m_historyLimit)
            break;
        kept.push_back(step.copy(kept.empty() ? step.gesture() : 0));
    }
    m_undo.clear();
    for (auto& step : std::views::reverse(kept))
        m_undo.push(step.release());
}

bool Document::isModified() const {
    if (!m_saved)
        return true;
    takeView(*m_saved, m_project);
    m_saved->selection = m_project.selection;
    return *m_saved != m_project;
}

bool Document::changedOnDisk() const {
    return differsOnDisk(m_path, m_basis);
}

void Document::apply(const QString& description, const Edit& edit, Gesture gesture) {
    if (gesture == 0 || gesture != m_gestureStart.first)
        m_gestureStart = {gesture, m_project.timeline.time};
    m_editSeconds = m_gestureStart.second;
    Project after = m_project;
    edit(after);
    m_editSeconds.reset();
    if (after != m_project)
        push(description, std::move(after), gesture);
}

void Document::push(const QString& description, Project after, Gesture gesture) {
    takeView(after, m_project);
    Project before = std::exchange(m_project, std::move(after));
    m_undo.push(new Step(*this, description, ProjectDelta(m_project, std::move(before)), gesture));
    trimHistory();
    emit changed();
}

void Document::select(const QStringList& paths) {
    apply(tr("Select"), [&](Project& project) { project.selection = paths; });
}

void Document::exchange(ProjectDelta& other) {
    Project project = other.restore(m_project);
    takeView(project, m_project);
    std::swap(project, m_project);
    other = ProjectDelta(m_project, std::move(project));
    emit changed();
}

void Document::setCamera(const Camera& camera) {
    if (!hasKeyedCamera(m_project))
        m_project.camera = camera;
    emit viewChanged();
}

void Document::setTime(double seconds) {
    m_project.timeline.time = seconds;
    emit viewChanged();
}

void Document::reset(const Project& project, const QString& path, bool modified) {
    m_undo.clear();
    m_project = project;
    m_saved = modified ? std::nullopt : std::optional(project);
    m_path = path;
    m_basis = fileDigest(m_path);
    emit changed();
    emit wasReset();
}

bool Document::reload(Diagnostics& diagnostics) {
    const QByteArray digest = fileDigest(m_path);
    const auto loaded = loadProject(m_path, diagnostics);
    if (!loaded)
        return false;
    m_saved = loaded;
    m_basis = digest;
    // Equal projects may differ in unknown keys and wrong values, which the next save must keep.
    if (*loaded != m_project || formatProject(*loaded, {}) != formatProject(m_project, {}))
        push(tr("Load from disk"), *loaded, 0);
    return true;
}

void Document::keepOverDisk() {
    m_saved.reset();
    m_basis = fileDigest(m_path);
    emit changed();
}

bool Document::save(const QString& path, Diagnostics& diagnostics) {
    if (!saveProject(m_project, path, diagnostics))
        return false;
    m_saved = m_project;
    m_path = path;
    m_basis = fileDigest(m_path);
    emit saved();
    return true;
}

} // namespace limn
