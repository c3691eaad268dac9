#include "core/system/confinement.h"

#include <cstdint>

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace tfloupe {
namespace {

// Landlock's interface, as in <linux/landlock.h>: the portable build has the headers of a kernel from before it.
constexpr long createRulesetCall = 444;
constexpr long addRuleCall = 445;
constexpr long restrictSelfCall = 446;

struct [[gnu::packed]] RuleOnFolder {
    static constexpr int kind = 1;
    std::uint64_t allowed;
    std::int32_t folder;
};

long landlockVersion() {
    constexpr int onlyTellVersion = 1;
    return syscall(createRulesetCall, nullptr, 0, onlyTellVersion);
}

std::uint64_t waysOfWriting() {
    constexpr std::uint64_t writingFiles = 1U << 1U;
    constexpr std::uint64_t removing = 1U << 4U | 1U << 5U;
    // Folders, files, sockets, pipes and symbolic links.
    constexpr std::uint64_t making = 1U << 7U | 1U << 8U | 1U << 9U | 1U << 10U | 1U << 12U;
    constexpr std::uint64_t moving = 1U << 13U;
    constexpr std::uint64_t truncating = 1U << 14U;
    const long version = landlockVersion();
    return writingFiles | removing | making | (version >= 2 ? moving : 0) | (version >= 3 ? truncating : 0);
}

} // namespace

bool Confinement::isAvailable() {
    return landlockVersion() > 0;
}

Confinement::Confinement(const std::vector<std::string>& writableFolders) {
    const std::uint64_t handled = waysOfWriting();
    rules_ = static_cast<int>(syscall(createRulesetCall, &handled, sizeof handled, 0));
    for (const std::string& folder : writableFolders) {
        const RuleOnFolder rule{handled, open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)};
        if (rule.folder < 0)
            continue;
        syscall(addRuleCall, rules_, RuleOnFolder::kind, &rule, 0);
        close(rule.folder);
    }
}

Confinement::~Confinement() {
    close(rules_);
}

bool Confinement::enter() const {
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && syscall(restrictSelfCall, rules_, 0) == 0;
}

} // namespace tfloupe
