#pragma once

#include <QFrame>

class QLabel;

namespace limn {

/// A message that must not be missed, yet needs no answer. It stays until it is closed or hidden.
class NoticeBar : public QFrame {
public:
    NoticeBar();

    void say(const QString& text);

private:
    QLabel* m_text;
};

} // namespace limn
