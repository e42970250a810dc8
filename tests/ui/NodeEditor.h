#pragma once

#include "tests/ui/Editor.h"
#include "ui/nodes/NodePanel.h"

#include <QtWidgets>

namespace limn::test {

/// The window with its node editor, driven by input events. Nodes go by their titles.
struct NodeEditor : Editor {
    using Editor::Editor;

    NodePanel& panel() { return *window.findChild<NodePanel*>(); }
    NodeCanvas& canvas() { return panel().canvas(); }
    NodeSession& session() { return panel().session(); }
    QString text() { return session().file()->text(); }

    int node(const QString& title) {
        const std::vector<NodeShape>& shapes = canvas().shapes().nodes;
        const auto found =
            std::ranges::find_if(shapes, [&](const NodeShape& each) { return each.isShown && each.title == title; });
        if (found == shapes.end())
            qFatal("There is no node '%s' in\n%s", qPrintable(title), qPrintable(text()));
        return int(found - shapes.begin());
    }
    const NodeShape& shape(const QString& title) { return canvas().shapes().nodes[node(title)]; }
    QPoint inWidget(const QString& title, const QPointF& local) {
        return canvas().toWidget(shape(title).corner + local).toPoint();
    }
    const NodeShape::Row& row(const QString& title, const QString& port) {
        return *shape(title).rowOf(session().graph().nodes[node(title)].portNamed(port));
    }
    QPoint header(const QString& title) { return inWidget(title, {20, 8}); }
    QPoint outlet(const QString& title) {
        return inWidget(title, {shape(title).size.width(), shape(title).outlets[0].y});
    }
    QPoint input(const QString& title, const QString& port) { return inWidget(title, {0, row(title, port).y}); }
    QPoint value(const QString& title, const QString& port) {
        return inWidget(title, row(title, port).values[0].box.center());
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) { QTest::keyClick(&canvas(), key, modifiers); }
    /// Into the search, or into a number.
    static void typeInPopup(const QString& words) {
        auto* line = QApplication::activePopupWidget()->findChild<QLineEdit*>();
        QTest::keyClicks(line, words);
        QTest::keyClick(line, Qt::Key_Return);
    }
};

} // namespace limn::test
