#pragma once

#include "renderer/Export.h"
#include "ui/fields/ParameterForm.h"
#include "ui/viewport/Viewport.h"

#include <QDialog>

class QComboBox;
class QLabel;

namespace limn {

/// Asks what to export, then exports it with a progress bar. It keeps its settings from one use to the next.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Workspace& workspace, Viewport& viewport, QWidget* window);

    /// The viewport's picture at its own size, without grid or highlight.
    void copyViewToClipboard();

signals:
    void said(const QString& message);

protected:
    void showEvent(QShowEvent* event) override;

private:
    enum Setting { Content, Format, Width, Height, LockAspect, Samples, Refinement, Transparent, ScaleLines, Fps };

    double setting(Setting which) const { return m_values[which].x; }
    /// The project's aspect ratio, free of the rounding of width and height.
    double aspect() const { return m_workspace.project().timeline.frameAspect(); }
    QString suffix() const;
    /// For the format, at that aspect ratio.
    glm::dvec2 suggestedSize() const;
    /// Null for the working view.
    const Camera* shot() const;
    /// With its keys.
    Camera camera() const;
    void listCameras();
    ExportJob job() const;
    void refresh();
    void exportFile();
    void copyToClipboard(const StillOptions& options, const Camera& camera);
    /// Runs the work on a copy of the stage, and reports its problems. False if it failed or was canceled.
    bool withProgress(const std::function<bool(const Stage&, Diagnostics&, const ProgressReport&)>& work);

    Workspace& m_workspace;
    Viewport& m_viewport;
    std::vector<Parameter> m_settings;
    std::vector<glm::dvec4> m_values;
    bool m_choseRefinement = false; ///< Until then a still is refined as the viewport is, and a sequence is not.
    double m_projectFps = 0;        ///< As last seen. The frame rate follows a change of it.
    Gesture m_gesture = 0;          ///< All that one showing changes in the project is one undo step.
    QComboBox* m_cameras;
    QWidget* m_cameraRow;
    ParameterForm* m_form;
    QLabel* m_summary;
    QPushButton* m_copy;
};

} // namespace limn
