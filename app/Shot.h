#pragma once

#include "app/CommandLine.h"
#include "renderer/HeadlessContext.h"
#include "renderer/Still.h"

namespace limn {

/// A project, or a project made around a model or a Unity material.
std::optional<Project> projectFrom(const QString& path, Diagnostics& diagnostics);

/// Whether the suffix is that of an image format that can be written.
bool namesImage(const QString& path);

/// What `render`, `bench` and `probe` share: their options, and the scene that these describe, ready to draw.
class Shot {
public:
    static void addOptions(CommandLine& line, bool withOutput = true);
    /// Reads the options. What is wrong with them is told to `line`.
    explicit Shot(CommandLine& line);

    /// False after an error in `diagnostics`.
    bool load();

    StillOptions still;
    Diagnostics diagnostics;
    std::unique_ptr<HeadlessContext> context;
    std::unique_ptr<Renderer> renderer;
    Assets assets;
    Project project;
    Stage stage;
    Camera camera;
    QStringList inputs; ///< What no output may replace.

private:
    struct Override {
        QString effect;
        QString parameter;
        QString value;
    };

    void addEffects();
    void chooseCamera();
    void addPreset(const QString& name);
    void applyOverride(const Override& change);

    QString m_file;
    std::optional<QString> m_cameraName;
    std::vector<std::pair<bool, QString>> m_additions; ///< In the order given; true for a preset.
    std::vector<Override> m_overrides;
};

} // namespace limn
