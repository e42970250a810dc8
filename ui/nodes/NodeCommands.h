#pragma once

#include "ui/nodes/NodeCanvas.h"

class QMenu;

namespace limn {

/// One end of a wire that is being made.
struct WireEnd {
    int node = -1;
    int index = 0; ///< The outlet, or the port.
    bool isOutlet = false;
};

/// All that can be done to a graph, for its menu and its keys. The pointer's gestures end here too.
class NodeCommands : public QObject {
    Q_OBJECT

public:
    explicit NodeCommands(NodeCanvas& canvas);

    QMenu* menu() const { return m_menu; }
    QAction* command(const char* name) const;

    /// Offers the nodes that fit the loose end, if there is one, and wires the chosen one to it.
    void search(const QPointF& place, const WireEnd& loose = {});
    /// With `lifted`, that port's wire moves to the new one.
    void wire(const WireEnd& outlet, const WireEnd& port, const WireEnd& lifted = {});
    void unwire(const WireEnd& port);
    /// Writes where the shapes now are. With a wire, the one node goes onto it.
    void place(const std::vector<int>& nodes, const Wire* onto = nullptr);
    void addImage(const QString& path, const QPointF& place);
    /// What a double click or Enter does.
    void open(int node);
    void renameFrame(const QString& title);

signals:
    void showOnModelWanted(int node);
    void said(const QString& message);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    // NodeCommands.cpp
    void addCommands();
    void addClipboardCommands();
    QAction* add(const char* name, const QString& text, const QKeySequence& key, bool needsSelection,
                 const std::function<void()>& run);
    /// Of the selection. A chip's is its own.
    std::vector<nodes::Draft::Handle> handles() const;
    int current() const;
    std::optional<WireEnd> currentPort() const;
    QString selectionAsCode();
    void paste(const QString& code, const QPointF& place);
    void tidy();
    void rename();
    void promote();
    void addFunction(const QString& key);
    void leave();

    // NodeKeys.cpp
    bool navigate(const QKeyEvent& event);
    int neighbor(int node, const QPointF& way) const;
    void stepPort(int by);
    void enter();
    void goTo(int node, bool extends);
    void nudge(const QPointF& by);

    NodeCanvas& m_canvas;
    NodeSession& m_session;
    QMenu* m_menu;
    WireEnd m_held;                                  ///< The outlet that the keyboard has picked up.
    std::vector<std::pair<QString, QString>> m_path; ///< The files and functions that were left by entering a call.
};

} // namespace limn
