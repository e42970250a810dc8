#pragma once

#include <QJsonObject>

class TIntermNode;

namespace limn {

/// The types that `typesOfSites` gives, by site, from glslang's tree.
QJsonObject describeSites(TIntermNode& root);

} // namespace limn
