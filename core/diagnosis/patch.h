#pragma once

#include "core/source/tree.h"

#include <set>

// Small edits to the source, which several cures can make to one file without knowing of each other.
namespace tfloupe {

class Secrets;

using ArgumentNames = std::set<std::string, std::less<>>;

struct Patch {
    std::shared_ptr<const SourceFile> file;
    Splice splice;
};

/// Writes patches to one tree's files. A patch that cannot be written spoils the lot.
class PatchWriter {
public:
    explicit PatchWriter(std::shared_ptr<const SourceTree> tree) : tree_(std::move(tree)) {}

    /// For a file that the tree does not hold.
    void replace(std::shared_ptr<const SourceFile> file, Splice splice);
    void replace(const SourceFile& file, Splice splice) { replace({tree_, &file}, std::move(splice)); }
    void replaceAll(const SourceFile& file, std::vector<Splice> splices);
    /// With its lines, if it has them to itself.
    void remove(const SourceFile& file, TextRange range);
    /// `lines` end with line feeds, whatever the file's own line ends are.
    void insertAbove(const SourceFile& file, std::size_t offset, const std::string& lines);
    void replaceWithLines(const SourceFile& file, TextRange range, const std::string& lines);
    /// `value` is in the file's syntax.
    void addMember(const SourceFile& file, const hcl::Expression& object, const std::string& key,
                   const std::string& value);
    void addArgument(const Located<hcl::Block>& block, const std::string& name, const Value& value);
    /// A member of a JSON file's top object, where Terraform lets a name repeat.
    void addJsonSection(const SourceFile& file, const std::string& name, const std::string& json);
    /// Puts HCL around an expression.
    void wrap(const SourceFile& file, const hcl::Expression& expression, const std::string& before,
              const std::string& after);
    void spoil() { isSpoilt_ = true; }

    /// Empty if a file is downloaded or generated.
    std::vector<Patch> patches() const { return isSpoilt_ ? std::vector<Patch>() : patches_; }

private:
    std::shared_ptr<const SourceTree> tree_;
    std::vector<Patch> patches_;
    bool isSpoilt_ = false;
};

/// Neither downloaded nor generated, so that an edit to it lasts.
bool isUsersFile(const SourceTree& tree, const SourceFile& file);

/// On one line.
std::string hclOf(const Value& value);
/// In the file's syntax. `isTemplate`: the place is one where JSON's strings may hold `${`.
std::string literalIn(const SourceFile& file, const Value& value, bool isTemplate = true);
/// `main.tf:12`
std::string positionIn(const SourceFile& file, std::size_t offset);
/// `@@ main.tf:12`, then lines that begin with `-`, `+` or a space, for each place. Secrets are hidden, and
/// so are the values written for the `hidden` arguments, which may be too short to be recognised.
std::string diffOf(std::vector<Patch> patches, const Secrets& secrets, const ArgumentNames& hidden);

} // namespace tfloupe
