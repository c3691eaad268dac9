#pragma once

#include "core/causes/clues.h"

namespace tfloupe::causes {

/// With no earlier source to compare with, finds the input of the root module that each own change comes from. It names
/// one only where the values point to it, and otherwise the module call or the argument that it came in by.
class InputFinder {
public:
    explicit InputFinder(const PlanIndex& plan) : plan_(plan), variables_(plan.document().member("variables")) {}

    /// Gives each of the subject's own edits a number, which is a position in `inputs` once it has been settled.
    void add(Affected& subject);
    /// Weighs each edit's candidates against what the plan's other values were.
    void settle();
    std::size_t settled(std::size_t number) const { return edits_[number].chosen; }
    std::vector<RootModuleInput> takeInputs() { return std::move(inputs_); }

private:
    struct Candidate {
        std::size_t input = 0;
        /// A literal of it that shows in the new value and not in the old. Empty if there is none.
        std::string evidence;
        bool isLoneLiteral = false;
        /// Nothing shows that it is as it was.
        bool mayBeEdited = false;
    };
    struct OwnEdit {
        /// The address without keys, and the outermost module call.
        std::string block;
        std::string call;
        std::vector<Candidate> candidates;
        /// A default inside a module went into it, so the edit may have been to take an argument away.
        bool usesDefault = false;
        std::size_t fallback = 0;
        std::size_t chosen = 0;
    };

    std::size_t inputNamed(const std::string& what, const SourceFile* file = nullptr, TextRange range = {});
    std::size_t fallbackFor(const Affected& subject, const Clue& clue);
    std::size_t providerDefaults(const Affected& subject);
    void addFromSource(const Affected& subject, const Clue& clue, OwnEdit& edit);
    void addFromConfiguration(const Affected& subject, const Clue& clue, OwnEdit& edit);
    const std::set<std::string>& literalsOf(const hcl::Argument& argument);

    const PlanIndex& plan_;
    Value variables_;
    std::vector<RootModuleInput> inputs_;
    std::map<std::string, std::size_t> inputsByPlace_;
    std::vector<OwnEdit> edits_;
    std::unordered_map<const hcl::Argument*, std::set<std::string>> literals_;
    /// By outermost module call: some of what its changing instances held before.
    std::map<std::string, std::string> heldBefore_;
};

/// Takes from the subject's sides the keys that the provider's defaults change in them, and gives their paths.
std::vector<Path> takeProviderDefaults(Affected& subject);

} // namespace tfloupe::causes
