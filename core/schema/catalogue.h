#pragma once

#include "core/schema/catalogue_pack.h"

namespace tfloupe {

/// The schemas that are there without asking Terraform: those built into the program, and those the user added.
class Catalogue {
public:
    using Shared = std::shared_ptr<const Catalogue>;

    struct Provider {
        CataloguePack::Shared pack;
        /// Where the user added it. Empty if it is built in.
        std::string file;

        /// "built-in catalogue (aws 6.46.0)"
        std::string describe() const;
    };
    struct Found {
        std::shared_ptr<const Type> type;
        const Provider* provider = nullptr;
    };

    /// The built-in providers and those in `userFolder()`, read on first use.
    static const Shared& standard();
    /// The built-in providers, after those in `folder` if it is not empty.
    static Shared load(const std::string& folder);
    static std::string userFolder();

    /// Writes a packed provider into `folder`, in place of any other version of it. Returns the file's path.
    static Result<std::string> store(const std::string& folder, std::string_view packed);
    /// `provider` is `acme/thing`, or `thing` if only one has that name. Returns the source that was removed.
    static Result<std::string> remove(const std::string& folder, std::string_view provider);

    /// In order of trust.
    const std::vector<Provider>& providers() const { return providers_; }
    /// A sentence for each of the user's files that could not be read.
    const std::vector<std::string>& problems() const { return problems_; }

    /// Every entry for the type, in order of trust. With no `provider`, the type's name alone decides.
    std::vector<Found> find(Mode mode, std::string_view type, std::string_view provider) const;

private:
    void addFolder(const std::string& folder, bool builtIn);

    std::vector<Provider> providers_;
    std::vector<std::string> problems_;
};

} // namespace tfloupe
