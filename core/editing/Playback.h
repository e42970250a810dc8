#pragma once

#include "core/project/Document.h"

#include <QElapsedTimer>
#include <QTimer>

namespace limn {

/// Moves the document's playhead in real time.
class Playback : public QObject {
    Q_OBJECT

public:
    explicit Playback(Document& document);

    bool isPlaying() const { return m_ticks.isActive(); }
    /// From the start of the played range, if the playhead is outside it. A pause leaves the playhead on a frame.
    void setPlaying(bool playing);

signals:
    void playingChanged(bool playing);

private:
    void advance();

    Document& m_document;
    QTimer m_ticks;
    QElapsedTimer m_sinceTick;
};

} // namespace limn
