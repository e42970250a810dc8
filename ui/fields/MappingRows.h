#pragma once

#include "core/base/UvMapping.h"
#include "ui/fields/Field.h"

namespace limn {

/// The UV set, tiling, offset and rotation of one map.
class MappingRows : public QWidget {
    Q_OBJECT

public:
    MappingRows();

    void setMapping(const UvMapping& mapping);

signals:
    void edited(const UvMapping& mapping, Gesture gesture);

private:
    void add(const Parameter& parameter, const std::function<void(UvMapping&, const glm::dvec4&)>& apply);

    UvMapping m_mapping;
    std::vector<Field*> m_fields;
};

} // namespace limn
