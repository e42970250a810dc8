#pragma once

#include "ui/fields/Field.h"

class QPushButton;

namespace limn {

/// A thumbnail that takes a dropped or chosen image file.
class TextureField : public Field {
    Q_OBJECT

public:
    explicit TextureField(const Parameter& parameter);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void refresh() override;

    QPushButton* m_button;
    QAction* m_clear;
    std::weak_ptr<const Image> m_shown;
};

} // namespace limn
