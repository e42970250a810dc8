#include "ui/files/BakeDialog.h"

#include "ui/common/OpenEditor.h"
#include "ui/common/Widgets.h"
#include "ui/fields/NumberField.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace limn {

std::optional<BakeOptions> askBakeOptions(QWidget* window, BakeOptions options) {
    constexpr int smallestOffered = 128;
    QDialog dialog(window);
    dialog.setWindowTitle(tr("Bake Surfaces"));
    auto* sizes = new QComboBox;
    sizes->setAccessibleName(tr("Map size"));
    for (int side = smallestOffered; side <= BakeOptions::largestSide; side *= 2)
        sizes->addItem(QString("%1 x %1").arg(side), side);
    sizes->setCurrentIndex(std::max(sizes->findData(options.size.x), 0));
    auto* time = new NumberField(std::nullopt, 0.01);
    time->setAccessibleName(tr("Baked time"));
    time->setValue(options.seconds);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Bake..."), QDialogButtonBox::AcceptRole)->setDefault(true);
    auto* form = new QFormLayout(&dialog);
    form->addRow(tr("Map size"), sizes);
    form->addRow(tr("Time, in seconds"), time);
    form->addRow(buttons);
    QObject::connect(time, &NumberField::edited, &dialog,
                     [&](double seconds) { time->setValue(options.seconds = seconds); });
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        commitOpenEditor();
        dialog.accept();
    });
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    options.size = glm::ivec2(sizes->currentData().toInt());
    return options;
}

} // namespace limn
