#include "core/run/scratch_copy.h"

#include "core/system/safe_write.h"
#include "core/value/text.h"

#include <QDir>
#include <QLockFile>
#include <QUuid>

#include <algorithm>
#include <deque>

#include <unistd.h>

namespace tfloupe {
namespace {

namespace fs = std::filesystem;

constexpr const char* scratchPrefix = "tfloupe-scratch-";
constexpr const char* scratchLockName = "in-use";

std::unique_ptr<QLockFile> scratchLock(const fs::path& place) {
    auto lock = std::make_unique<QLockFile>(QString::fromStdString((place / scratchLockName).string()));
    // Stale only once its process has gone, however long a plan takes.
    lock->setStaleLockTime(0);
    return lock;
}

/// Empty for a folder that may be entered but not listed.
std::vector<fs::directory_entry> entriesOfFolder(const fs::path& folder) {
    std::vector<fs::directory_entry> entries;
    std::error_code error;
    for (fs::directory_iterator at(folder, error); !error && at != fs::directory_iterator(); at.increment(error))
        entries.push_back(*at);
    return entries;
}

/// The lock goes last, so that a removal which is cut short is taken up again.
void removeScratch(const fs::path& place, QLockFile& lock) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : entriesOfFolder(place))
        if (entry.path().filename() != scratchLockName)
            fs::remove_all(entry, ignored);
    lock.unlock();
    fs::remove(place, ignored);
}

void removeAbandonedScratch(const fs::path& place) {
    const QFileInfo ours(QString::fromStdString(place.string()));
    for (const QFileInfo& other :
         ours.dir().entryInfoList({QString(scratchPrefix) + '*'}, QDir::Dirs | QDir::NoSymLinks)) {
        const fs::path folder = other.filePath().toStdString();
        std::error_code ignored;
        if (other.ownerId() == ours.ownerId() && fs::exists(folder / scratchLockName, ignored))
            if (const auto lock = scratchLock(folder); lock->tryLock())
                removeScratch(folder, *lock);
    }
}

tl::unexpected<Error> scratchFailure(const fs::filesystem_error& error) {
    return failure("Cannot make a scratch copy of {}: {}.", printable(error.path1().string()), error.code().message());
}

} // namespace

ScratchCopy::File ScratchCopy::newPlace() {
    const QString name = scratchPrefix + QUuid::createUuid().toString(QUuid::Id128).left(12);
    return QDir(QDir::temp().canonicalPath()).filePath(name).toStdString();
}

ScratchCopy::File ScratchCopy::mirrored(const File& place, const File& original) {
    return original.has_relative_path() ? place / "files" / original.relative_path() : place / "files";
}

ScratchCopy::ScratchCopy(File place, Rest rest) : place_(std::move(place)), rest_(rest), inUse_(scratchLock(place_)) {
    inUse_->tryLock();
    QDir().mkdir(QString::fromStdString(temporaryFolder(place_).string()));
}

ScratchCopy::~ScratchCopy() {
    removeScratch(place_, *inUse_);
}

Result<std::unique_ptr<ScratchCopy>> ScratchCopy::create(File place, Rest rest) {
    if (!QDir().mkdir(QString::fromStdString(place.string()), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner))
        return failure("Cannot create {}. Set TMPDIR to a folder that you can write to.", printable(place.string()));
    removeAbandonedScratch(place);
    return std::unique_ptr<ScratchCopy>(new ScratchCopy(std::move(place), rest));
}

/// Makes the folder, and each above it, a real one in the copy. `folder` is canonical.
void ScratchCopy::openFolder(const File& folder) {
    if (!opened_.insert(folder).second)
        return;
    if (folder.has_relative_path())
        openFolder(folder.parent_path());
    const File copy = mirrored(place_, folder);
    fs::remove(copy);
    fs::create_directory(copy);
    for (const fs::directory_entry& entry : entriesOfFolder(folder)) {
        // The user's own links are led through the copy, so that they see what is changed in it.
        std::error_code error;
        const File target = entry.is_symlink(error) ? fs::canonical(entry, error) : File();
        if (!target.empty())
            fs::create_symlink(mirrored(place_, target), copy / entry.path().filename());
        else if (rest_ == Rest::Linked)
            fs::create_symlink(entry.path(), copy / entry.path().filename());
    }
}

void ScratchCopy::copyFile(const File& original) {
    openFolder(original.parent_path());
    const File copy = mirrored(place_, original);
    if (fs::is_regular_file(fs::symlink_status(copy)) ||
        !QFileInfo(QString::fromStdString(original.string())).isReadable())
        return;
    const std::uintmax_t size = fs::file_size(original);
    if (bytes_ + size > mostCopiedBytes) {
        partial_ = true;
        return;
    }
    bytes_ += size;
    fs::remove(copy);
    fs::copy_file(original, copy);
    fs::last_write_time(copy, fs::last_write_time(original));
}

Result<void> ScratchCopy::copy(const std::vector<File>& originals, const std::set<File>& skipped,
                               const std::set<File>& linkedPaths, const Progress& progress) try {
    std::deque<File> waiting(originals.begin(), originals.end());
    std::set<File> seen{place_};
    for (; !waiting.empty(); waiting.pop_front()) {
        if (progress.cancelled())
            return cancellation();
        std::error_code missing;
        const File original = fs::canonical(waiting.front(), missing);
        if (missing || !seen.insert(original).second)
            continue;
        if (++files_ > mostCopiedFiles) {
            partial_ = true;
            break;
        }
        if (fs::is_regular_file(original)) {
            copyFile(original);
        } else if (fs::is_directory(original)) {
            openFolder(original);
            for (const fs::directory_entry& entry : entriesOfFolder(original)) {
                if (linkedPaths.contains(entry.path())) {
                    fs::remove(mirrored(place_, entry));
                    fs::create_symlink(entry, mirrored(place_, entry));
                } else if (!skipped.contains(entry.path().filename()) && !skipped.contains(entry.path())) {
                    waiting.push_back(entry.path());
                }
            }
        }
    }
    return {};
} catch (const fs::filesystem_error& error) {
    return scratchFailure(error);
}

Result<bool> ScratchCopy::makeWritable(const File& path) try {
    if (!path.string().starts_with(place_.string()))
        return false;
    // What does not exist yet is made in the nearest folder that does.
    std::error_code missing;
    File real;
    for (File part = path; real.empty(); part = part.parent_path())
        real = fs::canonical(part, missing);
    if (real.string().starts_with(place_.string()))
        return false;
    const std::size_t foldersBefore = opened_.size();
    if (fs::is_directory(real))
        openFolder(real);
    else if (fs::is_regular_file(real))
        copyFile(real);
    return opened_.size() > foldersBefore || fs::is_regular_file(fs::symlink_status(mirrored(place_, real)));
} catch (const fs::filesystem_error& error) {
    return scratchFailure(error);
}

Result<void> ScratchCopy::replace(const File& original, std::string_view content) try {
    const File real = fs::weakly_canonical(original);
    openFolder(real.parent_path());
    fs::remove(mirrored(place_, real));
    return writeFile(mirrored(place_, real), content, Keeper::Program);
} catch (const fs::filesystem_error& error) {
    return scratchFailure(error);
}

Result<void> ScratchCopy::addInMemory(const File& name, std::string_view content) try {
    const MemoryFile& file = inMemory_.emplace_back();
    if (write(file.descriptor(), content.data(), content.size()) != std::ssize(content))
        return failure("There is no memory left for {}.", name.string());
    fs::create_symlink(file.inheritedPath(), place_ / name);
    return {};
} catch (const fs::filesystem_error& error) {
    return scratchFailure(error);
}

std::vector<int> ScratchCopy::descriptors() const {
    std::vector<int> descriptors;
    std::ranges::transform(inMemory_, std::back_inserter(descriptors), &MemoryFile::descriptor);
    return descriptors;
}

} // namespace tfloupe
