#pragma once

#include "core/probe/Listing.h"
#include "core/probe/Marks.h"
#include "ui/viewport/Viewport.h"

#include <QDeadlineTimer>

namespace limn {

/// What the probe is asked, and its latest answer, which follows the viewport's frames. None of it is saved with the
/// project. With no pixel and no marks it does nothing.
class ProbeSession : public QObject {
    Q_OBJECT

public:
    ProbeSession(Workspace& workspace, Viewport& viewport);

    /// Of the viewport's device pixels, from the top left corner.
    std::optional<QPoint> pixel() const;
    void setPixel(const std::optional<QPoint>& pixel);
    /// Null until a pixel has been probed.
    const PixelStory* story() const { return m_story ? &*m_story : nullptr; }
    /// Drops the pixel and the marks. The watches stay for the next pixel.
    void stop();

    /// The place in the story of the visit that the user chose, or -1.
    int chosen() const;
    void choose(int visit);
    /// The chosen one if it ran that file, or else the last that did. Null if none did.
    const Visit* visitRunning(const QString& file) const;

    const Questions& questions() const { return m_questions; }
    void setListedFile(const QString& file);
    void addWatch(const Watch& watch);
    void removeWatch(int index);
    /// They are numbered after the user's, and no panel lists them.
    void setUnlistedWatches(const std::vector<Watch>& watches);
    /// Keeps watches with their lines while the file is edited.
    void moveLines(const QString& file, int from, int by);

    /// Of the listed file.
    std::map<int, LineValues> listing() const;
    /// On a line that ran more than once, if there is one.
    Moment moment() const;
    void setMoment(const Moment& moment);

    const Marks& marks() const { return m_marks; }
    void showPicture(const std::optional<Watch>& expression, bool opensPanel = true);
    void setRange(const glm::vec2& range);
    bool marksNonFinite() const { return m_marksNonFinite; }
    void setMarksNonFinite(bool on);
    Diagnostics pictureProblems() const { return m_planner ? m_planner->problems() : Diagnostics(); }

signals:
    void changed();
    /// A pixel was probed anew.
    void answered();
    /// The user has asked something that the panel answers.
    void wanted();

private:
    void ask();
    void probe();
    void updateMarks();

    Workspace& m_workspace;
    Viewport& m_viewport;
    /// From the viewport's middle, in its heights, so that it stays on its object when a panel opens.
    std::optional<QPointF> m_place;
    Questions m_questions;
    std::vector<Watch> m_unlisted;
    Instruments m_instruments;
    std::optional<PixelStory> m_story;
    QStringList m_chosen; ///< Names, which outlast a story.
    Moment m_moment;
    QTimer m_soon;
    QDeadlineTimer m_cooldown;
    Marks m_marks;
    bool m_marksNonFinite = false;
    std::unique_ptr<MarkPlanner> m_planner;
};

} // namespace limn
