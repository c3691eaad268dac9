#include "core/system/bytes.h"

#include "core/system/parallel.h"
#include "core/value/limits.h"
#include "core/value/text.h"

#include <QFile>
#include <QStringDecoder>

#include <cstdlib>
#include <cstring>

namespace tfloupe {
namespace {
constexpr std::size_t paddingBytes = 128;
constexpr std::size_t chunkBytes = 4 * limits::mebibyte;

/// Getting fresh memory from the system takes longer than reading into it, and all cores can do that at once.
void touchPages(char* data, std::size_t size, const Progress& progress) {
    constexpr std::size_t pageBytes = 4096;
    const auto touchChunk = [&](std::size_t chunk) {
        for (std::size_t at = chunk * chunkBytes; at < (chunk + 1) * chunkBytes; at += pageBytes)
            data[at] = 0;
    };
    forEachInParallel(size / chunkBytes, touchChunk, {.isCancelled = progress.isCancelled});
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
    touchPages(bytes->data_.get(), expected, progress);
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
