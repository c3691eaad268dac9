#pragma once

#include "core/diagnosis/diagnosis.h"
#include "core/diagnosis/sources.h"

// Cures at the cause. Each gives a step without an edit, or none, where the source does not allow one.
namespace tfloupe {

using NextSteps = std::vector<NextStep>;

inline bool isRepeatedBlock(const hcl::Block* block) {
    return block && (block->argument("count") || block->argument("for_each"));
}

/// Makes the configuration give the value that the refresh found. Never writes a secret.
NextStep writingFoundValue(ValueSources& sources, const PendingChange& pending, const PendingValue& value, Prose text);
/// Gives the value to the argument `name` instead.
NextStep renamingArgument(ValueSources& sources, const ValueSource& source, const std::string& name);
NextStep sortingList(ValueSources& sources, const ValueSource& source, const PendingValue& value);

/// A call that gives a new result in every run, found in the source.
struct VolatileCall {
    std::string function;
    /// `main.tf:14`
    std::string position;
    /// The argument that holds the call, or that renders the template that does. Null if neither was found.
    const evaluation::Origin* holder = nullptr;
    const hcl::Expression* expression = nullptr;
    std::shared_ptr<const SourceFile> templateFile;
    TextRange range;
};
std::optional<VolatileCall> volatileCallIn(const ValueSources& sources, const ValueSource& source);
NextStep keepingInState(const ValueSources& sources, const VolatileCall& call);

/// `attribute` is the top-level one of `entry` that they fight over. Empty if the fight deletes `entry`.
NextSteps givingOneOwner(const Unit& unit, const Entry& entry, const Entry& rival, const std::string& attribute);

} // namespace tfloupe
