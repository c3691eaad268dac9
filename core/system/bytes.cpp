#include "core/system/bytes.h"

#include "core/system/parallel.h"
#include "core/value/limits.h"
#include "core/value/text.h"

#include <QFile>
#include <QStringDecoder>

#include <atomic>
#include <cstdlib>
#include <cstring>

#include <sys/mman.h>
#include <unistd.h>

namespace tfloupe {
namespace {
constexpr std::size_t paddingBytes = 128;
constexpr std::size_t chunkBytes = 4 * limits::mebibyte;

/// Reads whole chunks from the start of a file on all cores. Returns how many bytes, or 0 if it has shrunk or failed.
std::size_t readChunks(int file, char* data, std::size_t size, const Progress& progress) {
    std::atomic<bool> isWhole = true;
    const auto readChunk = [&](std::size_t chunk) {
        // MADV_POPULATE_WRITE, since Linux 5.14: a fault for each fresh page would take longer than the reading.
        constexpr int populate = 23;
        constexpr std::size_t pageBytes = 4096;
        void* pages = data + chunk * chunkBytes;
        std::size_t room = chunkBytes;
        if (std::align(pageBytes, pageBytes, pages, room))
            madvise(pages, room, populate);
        if (pread(file, data + chunk * chunkBytes, chunkBytes, static_cast<off_t>(chunk * chunkBytes)) != chunkBytes)
            isWhole = false;
    };
    return forEachInParallel(size / chunkBytes, readChunk, progress) && isWhole ? size / chunkBytes * chunkBytes : 0;
}

} // namespace

void Bytes::Free::operator()(char* data) const {
    std::free(data);
}

void Bytes::reserve(std::size_t capacity) {
    auto* grown = static_cast<char*>(std::realloc(data_.get(), capacity + paddingBytes));
    if (!grown)
        throw std::bad_alloc();
    std::ignore = data_.release();
    data_.reset(grown);
    capacity_ = capacity;
}

Bytes::Shared Bytes::copyOf(std::string_view content) {
    auto bytes = std::make_shared<Bytes>();
    bytes->reserve(content.size());
    bytes->size_ = content.copy(bytes->data_.get(), content.size());
    std::memset(bytes->data_.get() + bytes->size_, ' ', paddingBytes);
    return bytes;
}

Result<Bytes::Shared> Bytes::read(const std::string& path, const Progress& progress) {
    QFile file(QString::fromStdString(path));
    const auto mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    const auto unreadable = [&] {
        return failure("Cannot read {}: {}.", inputName(path), file.errorString().toStdString());
    };
    const auto tooLarge = [&] {
        return failure("{} is larger than the limit of {} MiB. Plan a part of the configuration with -target.",
                       inputName(path), limits::inputBytes / limits::mebibyte);
    };
    if (!(path == "-" ? file.open(stdin, mode) : file.open(mode)))
        return unreadable();
    const auto expected = static_cast<std::size_t>(file.size());
    if (expected > limits::inputBytes)
        return tooLarge();

    auto bytes = std::make_shared<Bytes>();
    bytes->reserve(expected + 1);
    if (path != "-" && expected >= chunkBytes) {
        bytes->size_ = readChunks(file.handle(), bytes->data_.get(), expected, progress);
        if (!file.seek(static_cast<qint64>(bytes->size_)))
            return unreadable();
    }
    while (!progress.cancelled()) {
        if (bytes->size_ == bytes->capacity_)
            bytes->reserve(std::min(2 * bytes->capacity_ + chunkBytes, limits::inputBytes + 1));
        const std::size_t room = std::min(bytes->capacity_ - bytes->size_, chunkBytes);
        const qint64 count = file.read(bytes->data_.get() + bytes->size_, static_cast<qint64>(room));
        if (count < 0)
            return unreadable();
        if (count == 0) {
            std::memset(bytes->data_.get() + bytes->size_, ' ', paddingBytes);
            return bytes;
        }
        if ((bytes->size_ += count) > limits::inputBytes)
            return tooLarge();
        progress.report(static_cast<double>(bytes->size_) / static_cast<double>(bytes->capacity_));
    }
    return cancellation();
}

Bytes::Shared Bytes::asUtf8(Shared bytes) {
    const QByteArrayView view(bytes->view().data(), std::ssize(bytes->view()));
    const auto encoding = QStringConverter::encodingForData(view);
    if (!encoding)
        return bytes;
    const QByteArray utf8 = QString(QStringDecoder(*encoding)(view)).toUtf8();
    return copyOf({utf8.data(), static_cast<std::size_t>(utf8.size())});
}

std::string inputName(const std::string& path) {
    return path == "-" ? "standard input" : printable(path);
}

} // namespace tfloupe
