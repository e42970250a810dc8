#pragma once

#include "core/editing/PresetLibrary.h"
#include "core/editing/Workspace.h"

#include <QIcon>
#include <QWidget>

class QLineEdit;
class QListWidget;
class QMenu;

namespace limn {

class MaterialPanel;
class WindowRenderer;

/// Preset files as thumbnails to search, drag and manage. Hovering previews one, and a double click applies it.
class Shelf : public QWidget {
    Q_OBJECT

public:
    /// They are listed and drawn only while the panel is in front.
    void setActive(bool active);
    QMenu* menu() const { return m_menu; }
    std::vector<LibraryEntry> entries() const { return m_kind.list(); }
    virtual void applyToSelection(const QString& path) = 0;

signals:
    void said(const QString& message);
    /// The user's files have changed.
    void filesChanged();

public slots:
    void reload();

protected:
    struct Kind {
        QString title;
        QString searchHint;
        const char* mimeType = nullptr;
        QString thumbnailProject; ///< Its node `Subject` wears each entry.
        QSize thumbnailSize;
        std::function<std::vector<LibraryEntry>()> list;
    };

    Shelf(Workspace& workspace, WindowRenderer& renderer, Kind kind);

    virtual void tryOn(Project& project, const Preset& preset) const = 0;

    void addSaveMaterialCommand(const MaterialPanel& material);
    void importPresets();
    /// Apply, rename, delete, import and export.
    void addEntryCommands();
    const LibraryEntry* current() const;
    /// For applying it. Nothing, after a message, if the file is at fault.
    std::optional<Preset> load(const QString& path);
    void save(Preset preset, const QString& suggestedName);
    /// Under its own name.
    void store(const Preset& preset);
    bool eventFilter(QObject* watched, QEvent* event) override;

    Workspace& m_workspace;

private:
    void filter();
    void previewRow(int row);
    void drawNextThumbnail();
    /// Runs a change of the library, reports its problems and lists the result.
    void manage(const std::function<void(Diagnostics&)>& change);

    WindowRenderer& m_renderer;
    Kind m_kind;
    QMenu* m_menu;
    QLineEdit* m_search;
    QListWidget* m_list;
    std::vector<LibraryEntry> m_entries;
    QTimer m_thumbnailTimer;
    QTimer m_hoverTimer;
    size_t m_nextThumbnail = 0;
    int m_hovered = -1;
    bool m_active = false;
};

} // namespace limn
