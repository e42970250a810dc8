#pragma once

#include "core/project/Keys.h"
#include "core/project/Project.h"

// The values of a project that keys can stand for, whatever holds them.

namespace limn {

/// A field of an entry, as JSON.
struct KeyableField {
    const char* name = nullptr;
    const void* place = nullptr; ///< The member itself.
    Mixing mixing = Mixing::Hold;
    std::function<QJsonValue()> get;
    ValueCheck set; ///< Changes the member only if the value fits.
};

/// An entry with values that can be keyed. It points into its project.
struct KeyOwner {
    QString name; ///< Differs from that of every other owner.
    QJsonObject* keys = nullptr;
    std::vector<KeyableField> fields;
    QString effect;
    QJsonObject* values = nullptr; ///< Of an effect or a material, whose keys stand among them.

    /// Null if it has none of that name.
    const KeyableField* field(const QString& wanted) const;
    /// Its keys, or else its value.
    QJsonValue written(const KeyableField& field) const;
    /// Keys or a plain value.
    void write(const KeyableField& field, const QJsonValue& json) const;
    void command(const KeyableField& field, KeyCommand command, double seconds) const;
    /// Nothing if it has no keys, or wrong ones.
    std::optional<Curve> curveOf(const KeyableField& field) const;
};

std::vector<KeyOwner> keyOwners(Project& project);
KeyOwner keyOwnerOf(EffectEntry& entry);
KeyOwner keyOwnerOf(Camera& camera);
KeyOwner keyOwnerOf(Light& light);
KeyOwner keyOwnerOf(SceneObject& object);

/// Gives each keyed field its value at that time, and leaves its keys. For a copy, to look at or to start a drag from.
void settleFields(Project& project, double seconds);
/// Runs an edit that sets fields, and adds or removes no entry. It finds keyed fields at their values of the moment,
/// and what it changes of them becomes a key.
void editFields(Project& project, const Keying& keying, const std::function<void()>& edit);

} // namespace limn
