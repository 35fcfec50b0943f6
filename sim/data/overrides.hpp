#pragma once

#include <string_view>

#include "sim/data/metadata.hpp"

namespace aurasim {

/// Applies the user's `ID.Column=VALUE` assignments. In place of a column, one may name the editor's field:
/// `AHad.Had1` is that field at every rank, and `AHad.Had1:2` at rank 2.
class Overrides {
public:
    /// All three must outlive this object.
    Overrides(GameData& data, DataStack& stack, Warnings& warnings)
        : data_(data), stack_(stack), warnings_(warnings) {}

    /// Throws InputError if there is no such object or column, or if no rule reads that column. `flag` is
    /// for messages.
    void apply(std::string_view flag, std::string_view assignment);

    /// Throws InputError if an assignment is for a rank that its ability lacks, or is otherwise passed over.
    /// Call it after the last assignment, since a later one may add the rank.
    void check_all_are_read();

private:
    struct Target {
        std::string subject;  // The flag and the assignment, for messages.
        Rawcode id;
        std::string column;
    };

    std::vector<std::string> columns_of_field(const Target& target);
    void check_owner(const Target& target, const Metadata& fields, Rawcode field);
    const Metadata* metadata(std::string_view path);

    GameData& data_;
    DataStack& stack_;
    Warnings& warnings_;
    std::map<std::string_view, std::optional<Metadata>> metadata_;
    std::vector<Target> unchecked_;
};

/// The ids of all units, items, abilities, buffs and upgrades, for suggestions.
std::vector<std::string> all_object_ids(const GameData& data);

}  // namespace aurasim
