#pragma once

#include "core/base/Diagnostic.h"

#include <QDateTime>
#include <QWidget>

namespace limn {

/// The first few, and how many more there are.
QString briefly(const Diagnostics& diagnostics);
/// Says nothing if there is nothing to say.
void showProblems(QWidget* parent, const QString& what, const Diagnostics& diagnostics);

/// Beside the window, with a Close button. The dialog owns the content.
void showInDialog(QWidget* window, const QString& title, QWidget* content);

/// Returns the index of the chosen answer. The first is the default, and the last is what Escape means.
int ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers);
enum class NewerFile { SaveAs, Overwrite, Cancel };
/// Before a save that would replace what another program wrote.
NewerFile askAboutNewerFile(QWidget* parent, const QString& path);
/// As the user's locale writes it.
QString dateText(const QDateTime& moment);
/// Empty if canceled.
QString askName(QWidget* parent, const QString& title, const QString& initial);

/// Each starts in the folder used last for its kind of file, unless `suggestion` names one, and returns nothing if
/// canceled.
QStringList askFilesToOpen(QWidget* parent, const QString& title, const QString& filter);
QString askFileToOpen(QWidget* parent, const QString& title, const QString& filter, const QString& suggestion = {});
QString askFileToSave(QWidget* parent, const QString& title, const QString& filter, const QString& suggestion);
QString askFolder(QWidget* parent, const QString& title, const QString& suggestion);

QString imageFilter();
QString effectFilter();

} // namespace limn
