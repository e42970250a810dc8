#pragma once

#include "ui/viewport/Viewport.h"

class QComboBox;
class QMenu;

namespace limn {

/// The project's shot cameras: one of them to edit, to look through and to set from the view.
class CameraPanel : public QWidget {
    Q_OBJECT

public:
    CameraPanel(Workspace& workspace, Viewport& viewport);

    QMenu* menu() const { return m_menu; }
    QAction* lookCommand() const { return m_look; }

signals:
    /// The panel should come to the front: a camera was added, or there is none to look through.
    void wanted();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    /// The chosen one, or else the first. Nothing if the project has none.
    std::optional<QString> current() const;
    void addCommands();
    QWidget* makeForm();
    void add();
    void setFromView(bool withKey);
    void rename();
    void lookThrough(const std::optional<QString>& name);
    void showGuide();
    void refresh();

    Workspace& m_workspace;
    Viewport& m_viewport;
    QMenu* m_menu;
    QAction* m_add = nullptr;
    QAction* m_look = nullptr;
    QAction* m_set = nullptr;
    QAction* m_key = nullptr;
    QAction* m_guide = nullptr;
    QList<QAction*> m_needCamera;
    QComboBox* m_choice;
    QWidget* m_details;
    QWidget* m_empty;
    QString m_chosen;
};

} // namespace limn
