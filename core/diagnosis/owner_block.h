#pragma once

#include "core/bundle/unit.h"
#include "core/diagnosis/patch.h"

namespace tfloupe {

/// The block of a resource in a fight, with its arguments as they can be written in another resource's block.
class OwnerBlock {
public:
    /// What stands for `each.key` or `count.index`, and for `each.value`.
    struct Iterator {
        std::string key;
        std::string value;
    };

    /// Nothing unless it is written in one place.
    static std::optional<OwnerBlock> of(const Unit& unit, const Entry& entry);

    const SourceModule* module = nullptr;
    Located<hcl::Block> block;
    /// `type.name`
    std::string name;
    std::optional<Value> key;

    const SourceFile& file() const { return *block.file; }
    /// Its `count` or `for_each`. Null if it has neither.
    const hcl::Argument* repetition() const;
    /// Anywhere in its module but in `besides`.
    bool isReferredTo(const hcl::Argument* besides = nullptr) const;
    /// The argument uses `count` or `each`.
    bool varies(std::string_view argument) const;
    /// Empty if the argument is not set. Without an iterator, as it is written.
    std::string textOf(std::string_view argument, const Iterator& iterator = {}) const;
    /// What its instances are made from, as a collection.
    std::string collection() const;
    /// The argument's value in every instance, as an expression for a list.
    std::string listOf(std::string_view argument) const;

    /// Puts a `removed` block in its place, after `successors`: deleting it would destroy an object that stays in use.
    void forget(PatchWriter& writer, const std::string& successors = {}) const;
};

/// Adds an element, or a list of them, to the list that `argument` gives. Several cures can do so to one list.
void addToList(PatchWriter& writer, const SourceFile& file, const hcl::Argument& argument, const std::string& item,
               bool isList);

} // namespace tfloupe
