#include "ui/viewport/ViewportInput.h"

#include "core/base/Files.h"
#include "core/editing/EffectEdits.h"
#include "core/editing/MaterialDrops.h"
#include "core/editing/SceneEdits.h"
#include "ui/common/Drops.h"
#include "ui/common/Labels.h"
#include "ui/common/Widgets.h"
#include "ui/viewport/Navigation.h"

#include <QMimeData>
#include <QMouseEvent>

namespace limn {

ViewportInput::ViewportInput(Viewport& viewport, Workspace& workspace, Playback& playback)
    : QObject(&viewport), m_viewport(viewport), m_workspace(workspace), m_playback(playback) {
    viewport.setMouseTracking(true);
    viewport.setAcceptDrops(true);
    viewport.setContextMenuPolicy(Qt::PreventContextMenu); // the right button also orbits
    viewport.installEventFilter(this);
}

bool ViewportInput::eventFilter(QObject*, QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        press(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseMove:
        move(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::MouseButtonRelease:
        release(*static_cast<QMouseEvent*>(event));
        return true;
    case QEvent::Wheel:
        scroll(m_viewport, *static_cast<QWheelEvent*>(event));
        return true;
    case QEvent::NativeGesture:
        if (const auto* pinch = static_cast<QNativeGestureEvent*>(event); pinch->gestureType() == Qt::ZoomNativeGesture)
            zoomBy(m_viewport, std::exp(pinch->value()));
        return true;
    case QEvent::KeyPress:
        return key(*static_cast<QKeyEvent*>(event));
    case QEvent::DragEnter:
    case QEvent::Drop:
        return dragOrDrop(*static_cast<QDropEvent*>(event));
    default:
        return false;
    }
}

void ViewportInput::press(const QMouseEvent& event) {
    if (m_press && event.buttons().testFlag(m_press->button) && event.button() != m_press->button)
        return;
    m_viewport.setFocus();
    m_press = Press{event.button(),
                    event.modifiers(),
                    event.position(),
                    event.position(),
                    false,
                    event.type() == QEvent::MouseButtonDblClick};
    const int grip = m_viewport.overlay().gripAt(event.position());
    if (grip >= 0 && event.button() == Qt::LeftButton && !event.modifiers().testFlag(Qt::AltModifier)) {
        const auto begin = m_viewport.overlay().grips()[grip].begin; // a copy, since running it may replace the grips
        m_press->grip = begin(event.position());
    }
}

void ViewportInput::move(const QMouseEvent& event) {
    constexpr double slack = 4;
    const QPointF point = event.position();
    if (m_press && !event.buttons().testFlag(m_press->button)) { // a dialog took its release
        m_press.reset();
        m_viewport.overlay().setBox({});
    }
    if (!m_press) {
        m_viewport.overlay().setHovered(m_viewport.overlay().gripAt(point));
        emit readoutChanged(m_viewport.readout(point));
        return;
    }
    m_press->moved = m_press->moved || (point - m_press->start).manhattanLength() >= slack;
    if (!m_press->moved)
        return;
    const QPointF step = point - std::exchange(m_press->last, point);
    const bool control = event.modifiers().testFlag(Qt::ControlModifier);
    if (m_press->grip) {
        if (*m_press->grip)
            (*m_press->grip)(point, m_viewport.settings().snap != control);
    } else if (m_press->button == Qt::LeftButton && !m_press->modifiers.testFlag(Qt::AltModifier)) {
        m_viewport.overlay().setBox(QRectF(m_press->start, point).normalized());
    } else if (control) {
        zoomBy(m_viewport, std::exp(-step.y() / 200));
    } else {
        const bool pans = event.modifiers().testFlag(Qt::ShiftModifier) ||
                          (m_press->button == Qt::MiddleButton && m_press->modifiers.testFlag(Qt::AltModifier));
        (pans ? panBy : orbitBy)(m_viewport, step);
    }
}

void ViewportInput::release(const QMouseEvent& event) {
    if (!m_press || event.button() != m_press->button)
        return;
    const Press press = *m_press;
    m_press.reset();
    m_viewport.overlay().setBox({});
    if (press.grip || press.modifiers.testFlag(Qt::AltModifier))
        return;
    if (press.button == Qt::LeftButton && press.moved) {
        selectBox(QRectF(press.start, event.position()).normalized(), press.modifiers.testFlag(Qt::ShiftModifier));
    } else if (press.button == Qt::LeftButton) {
        click(press);
    } else if (press.button == Qt::RightButton && !press.moved) {
        const int node = m_viewport.pick(press.start).node;
        if (node >= 0 && m_workspace.scene().groups(m_workspace.project().selection)[node] == 0)
            m_workspace.document().select({m_workspace.scene().nodes[node].path});
        emit contextMenuWanted(event.globalPosition().toPoint(), node);
    }
}

void ViewportInput::click(const Press& press) {
    const Viewport::Hit hit = m_viewport.pick(press.start);
    const Scene& scene = m_workspace.scene();
    const bool adds = press.modifiers.testFlag(Qt::ShiftModifier);
    if (press.modifiers.testFlag(Qt::ControlModifier))
        return hit.node >= 0 ? placePointAt(hit.place) : void();
    QStringList selection = adds ? m_workspace.project().selection : QStringList();
    if (hit.node >= 0 && !adds && !press.isDouble && scene.slotsOf(hit.node).size() > 1 &&
        m_workspace.project().selection == QStringList{scene.nodes[hit.node].path}) {
        const QString material = scene.materialName(m_viewport.pickSlot(press.start, hit.node));
        if (material.isEmpty())
            return;
        selection << materialTarget(material);
        emit hint(tr("Selected the material %1. Click again for its part.").arg(material));
    } else if (hit.node >= 0) {
        const bool whole = press.isDouble && !adds;
        const int node = whole ? scene.find(scene.nodes[hit.node].path.section('/', 0, 0)) : hit.node;
        setListed(selection, scene, node, scene.groups(selection)[node] == 0);
    }
    m_workspace.document().select(selection);
}

void ViewportInput::placePointAt(const glm::vec3& place) {
    const std::vector<StagedEffect>& effects = m_workspace.stage().effects;
    const auto takesPoint = [&](int index) {
        return index >= 0 && effects[index].draws() && pointParameter(effects[index].look) >= 0;
    };
    int index = m_workspace.currentEffect();
    for (int other = int(effects.size()) - 1; other >= 0 && !takesPoint(index); --other)
        index = other;
    if (!takesPoint(index)) {
        emit hint(tr("Ctrl-click places an effect's point, and no effect in the stack has one."));
        return;
    }
    const Look look = effects[index].look;
    const bool starts = std::ranges::any_of(look.effect->parameters,
                                            [](const Parameter& p) { return p.meaning == Parameter::Meaning::Moment; });
    // A wave that began near the timeline's end would be cut off.
    if (const Timeline& timeline = m_workspace.project().timeline; starts && timeline.time > timeline.duration / 2)
        m_workspace.document().setTime(0);
    const QString label = effectLabel(m_workspace.project().effects[index]);
    m_workspace.document().apply(tr("Place %1").arg(label), [&](Project& project) {
        placePoint(project.effects[index], look, place, m_workspace.keying());
    });
    m_workspace.setCurrentEffect(index);
    if (starts)
        m_playback.setPlaying(true);
}

void ViewportInput::selectBox(const QRectF& box, bool add) {
    QStringList selection = add ? m_workspace.project().selection : QStringList();
    for (const int node : m_viewport.pick(box))
        selection << m_workspace.scene().nodes[node].path;
    selection.removeDuplicates();
    m_workspace.document().select(selection);
}

bool ViewportInput::key(const QKeyEvent& event) {
    constexpr double pixels = 25;
    const int code = event.key();
    const QPointF arrow = -arrowDirection(code);
    if (!arrow.isNull())
        (event.modifiers().testFlag(Qt::ShiftModifier) ? panBy : orbitBy)(m_viewport, arrow * pixels);
    else if (code == Qt::Key_Plus || code == Qt::Key_Equal || code == Qt::Key_Minus)
        zoomBy(m_viewport, code == Qt::Key_Minus ? 0.8 : 1.25);
    else if (code == Qt::Key_Menu)
        emit contextMenuWanted(m_viewport.mapToGlobal(m_viewport.rect().center()),
                               m_workspace.scene().find(m_workspace.project().selection.value(0)));
    else
        return false;
    return true;
}

MaterialSites ViewportInput::sitesAt(const QPointF& point) {
    const Viewport::Hit hit = m_viewport.pick(point);
    if (hit.node < 0)
        return {};
    const auto pose = m_workspace.stage().poseAt(m_workspace.project().timeline.time);
    return {
        siteAt(m_workspace.scene(), *pose, hit.node, hit.place, m_viewport.projector().rayThrough(point).direction)};
}

/// What does not depend on the object under it is left to the window.
bool ViewportInput::dragOrDrop(QDropEvent& event) {
    const QMimeData& data = *event.mimeData();
    QStringList paths = droppedFiles(data);
    for (const char* type : {presetMimeType, materialMimeType})
        if (data.hasFormat(type))
            paths = QStringList{QString::fromUtf8(data.data(type))};
    const bool isPreset = paths.size() == 1 && fileKind(paths[0]) == FileKind::Preset;
    const bool areMaps = !paths.isEmpty() && std::ranges::all_of(paths, mayHoldMaps);
    if (!isPreset && !areMaps)
        return false;
    event.accept();
    if (event.type() != QEvent::Drop)
        return true;
    if (data.hasFormat(materialMimeType))
        emit materialDropped(paths[0], sitesAt(event.position()));
    else if (isPreset)
        emit presetDropped(paths[0], m_viewport.pick(event.position()).node);
    else
        emit hint(dropMaps(m_workspace, paths, m_viewport.pick(event.position()).node));
    return true;
}

} // namespace limn
