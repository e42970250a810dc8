#pragma once

#include <QList>

class QMenu;
class QMenuBar;

namespace limn {

class Shelf;

/// Adds the command that searches every entry of the menus and of the shelves, and runs the one that is chosen.
void addPaletteCommand(QMenu* menu, QMenuBar& menus, const QList<Shelf*>& shelves);

} // namespace limn
