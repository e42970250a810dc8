#pragma once

#include "tests/ui/Editor.h"

#include <QElapsedTimer>
#include <QTextStream>

namespace limn::test {

constexpr int rounds = 7;

inline void print(const QString& what, double value, const char* unit) {
    QTextStream(stdout) << "| " << what << " | " << QString::number(value, 'f', 0) << ' ' << unit << " |\n";
}

inline double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

inline void waitFor(const std::function<bool()>& condition) {
    if (!QTest::qWaitFor(condition, patience))
        qFatal("The editor did not get there");
}

inline void rest(Editor& editor) {
    waitFor([&] { return editor.viewport().isSettled() && editor.viewport().isRehearsed(); });
}

/// Not `repaint`, which Qt puts off when the last one was less than a screen refresh ago.
inline void drawAFrame(Editor& editor) {
    QEventLoop loop;
    QObject::connect(&editor.viewport(), &Viewport::frameDrawn, &loop, &QEventLoop::quit);
    editor.viewport().update();
    loop.exec();
}

/// The node editor, on graphs of 200 and of 30 nodes.
void timeTheNodes();

} // namespace limn::test
