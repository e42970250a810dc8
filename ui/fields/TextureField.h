#pragma once

#include "core/effect/MapValue.h"
#include "ui/fields/Field.h"

class QMenu;
class QPushButton;
class QToolButton;

namespace limn {

class MappingRows;

/// A thumbnail that takes a dropped or chosen image file, and a menu of what to do to its channels and UVs.
class TextureField : public Field {
    Q_OBJECT

public:
    explicit TextureField(const Parameter& parameter);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void refresh() override;
    MapValue map() const;
    void assign(const QString& path);
    void fillOptions(QMenu* menu);
    void setMapping(const std::optional<UvMapping>& mapping, Gesture gesture);

    QPushButton* m_button;
    QAction* m_clear;
    QToolButton* m_options;
    MappingRows* m_mapping = nullptr; ///< Made when first needed.
    std::weak_ptr<const Image> m_shown;
};

} // namespace limn
