#include "ui/probe/ProbeSession.h"

#include <algorithm>

namespace limn {
namespace {

QStringList namesOf(const Visit& visit) {
    return {visit.effect, visit.pass, visit.node, QString::number(int(visit.code != nullptr))};
}

} // namespace

ProbeSession::ProbeSession(Workspace& workspace, Viewport& viewport)
    : QObject(&viewport), m_workspace(workspace), m_viewport(viewport) {
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &ProbeSession::probe);
    connect(&viewport, &Viewport::frameDrawn, this, [this] {
        if (m_place && !m_soon.isActive())
            m_soon.start(int(m_cooldown.remainingTime()));
        if (m_marks.expression)
            emit changed();
    });
    connect(&workspace.document(), &Document::wasReset, this, [this] {
        m_questions.watches.clear();
        stop();
    });
}

std::optional<QPoint> ProbeSession::pixel() const {
    if (!m_place)
        return std::nullopt;
    const glm::ivec2 size = m_viewport.deviceSize();
    const QPointF point = *m_place * size.y + QPointF(size.x, size.y) / 2;
    return QPoint(std::clamp(int(point.x()), 0, size.x - 1), std::clamp(int(point.y()), 0, size.y - 1));
}

void ProbeSession::setPixel(const std::optional<QPoint>& pixel) {
    if (!pixel) {
        m_place.reset();
        m_story.reset();
        m_instruments = {};
        emit changed();
        return;
    }
    const glm::ivec2 size = m_viewport.deviceSize();
    m_place = (*pixel + QPointF(0.5, 0.5) - QPointF(size.x, size.y) / 2) / size.y;
    emit wanted();
    ask();
}

void ProbeSession::stop() {
    m_marks.expression.reset();
    m_marksNonFinite = false;
    updateMarks();
    setPixel(std::nullopt);
}

void ProbeSession::ask() {
    if (m_place)
        m_soon.start(0);
    else
        emit changed();
}

void ProbeSession::probe() {
    const std::optional<QPoint> point = pixel();
    WindowRenderer& renderer = m_viewport.renderer();
    if (!point || !renderer.isReady())
        return;
    QElapsedTimer timer;
    timer.start();
    Diagnostics reportedByTheViewport;
    const double seconds = m_workspace.project().timeline.time;
    const Stage& stage = renderer.withoutSlowLooks(m_workspace.shownStage().at(seconds), reportedByTheViewport);
    const View view = m_viewport.viewAt(stage);
    Questions questions = m_questions;
    questions.watches.insert(questions.watches.end(), m_unlisted.begin(), m_unlisted.end());
    m_story = probePixel(stage, seconds, view, {point->x(), view.size.y - 1 - point->y()}, questions, m_instruments,
                         m_workspace.assets().meshVariants(), renderer.current().replays());
    m_story->problems.add(renderer.current().takeDriverErrors());
    // While a slider or the time moves, the picture gets the larger share of the processor.
    constexpr qint64 longestCooldown = 300;
    m_cooldown.setRemainingTime(std::min(2 * timer.elapsed(), longestCooldown));
    emit answered();
    emit changed();
}

int ProbeSession::chosen() const {
    if (!m_story)
        return -1;
    const auto found = std::ranges::find(m_story->visits, m_chosen, namesOf);
    return found == m_story->visits.end() ? -1 : int(found - m_story->visits.begin());
}

void ProbeSession::choose(int visit) {
    m_chosen = m_story && size_t(visit) < m_story->visits.size() ? namesOf(m_story->visits[visit]) : QStringList();
    emit changed();
}

const Visit* ProbeSession::visitRunning(const QString& file) const {
    if (!m_story)
        return nullptr;
    const Visit* found = nullptr;
    for (const Visit& visit : m_story->visits)
        if (visit.code && visit.code->noting->files.contains(file) && (!found || namesOf(*found) != m_chosen))
            found = &visit;
    return found;
}

void ProbeSession::setListedFile(const QString& file) {
    if (std::exchange(m_questions.listedFile, file) == file)
        return;
    m_moment = {};
    ask();
}

void ProbeSession::addWatch(const Watch& watch) {
    if (std::ranges::count(m_questions.watches, watch) == 0)
        m_questions.watches.push_back(watch);
    emit wanted();
    ask();
}

void ProbeSession::setUnlistedWatches(const std::vector<Watch>& watches) {
    if (std::exchange(m_unlisted, watches) != watches && m_place)
        ask();
}

void ProbeSession::removeWatch(int index) {
    if (size_t(index) >= m_questions.watches.size())
        return;
    m_questions.watches.erase(m_questions.watches.begin() + index);
    m_story.reset(); // it knows the watches by their places
    probe();
    emit changed();
}

void ProbeSession::moveLines(const QString& file, int from, int by) {
    const auto move = [&](Watch& watch) {
        if (watch.file == file && watch.line >= from)
            watch.line = std::max({watch.line + by, from - 1, 1});
    };
    std::ranges::for_each(m_questions.watches, move);
    if (m_marks.expression)
        move(*m_marks.expression);
}

Moment ProbeSession::moment() const {
    const Visit* visit = visitRunning(m_questions.listedFile);
    Moment found;
    for (const auto& [line, values] : visit ? listingOf(*visit, m_questions.listedFile) : std::map<int, LineValues>())
        if (values.runs > 1 && (found.line == 0 || line == m_moment.line))
            found = {line, std::clamp(m_moment.run, 0, values.runs - 1)};
    return found;
}

void ProbeSession::setMoment(const Moment& moment) {
    m_moment = moment;
    if (m_marks.expression)
        updateMarks();
    emit changed();
}

std::map<int, LineValues> ProbeSession::listing() const {
    const Visit* visit = visitRunning(m_questions.listedFile);
    return visit ? listingOf(*visit, m_questions.listedFile, moment()) : std::map<int, LineValues>();
}

void ProbeSession::showPicture(const std::optional<Watch>& expression, bool opensPanel) {
    m_marks.expression = expression;
    updateMarks();
    if (expression && opensPanel)
        emit wanted();
    emit changed();
}

void ProbeSession::setRange(const glm::vec2& range) {
    m_marks.range = range;
    updateMarks();
    emit changed();
}

void ProbeSession::setMarksNonFinite(bool on) {
    m_marksNonFinite = on;
    updateMarks();
    emit changed();
}

void ProbeSession::updateMarks() {
    if (!m_marks.expression && !m_marksNonFinite) {
        if (std::exchange(m_planner, nullptr))
            m_viewport.setPlanner({});
        return;
    }
    const std::map<int, LineValues> lines = listing();
    const bool isListed = m_marks.expression && m_marks.expression->file == m_questions.listedFile;
    const auto line = isListed ? lines.find(m_marks.expression->line) : lines.end();
    m_marks.run = line == lines.end() ? 0 : line->second.run;
    if (!m_planner)
        m_planner = std::make_unique<MarkPlanner>();
    m_viewport.setPlanner([this](const Stage& stage, double seconds, const View& view, const PlanOptions& options) {
        return m_planner->plan(stage, seconds, view, m_workspace.assets().meshVariants(), options, m_marks);
    });
}

} // namespace limn
