#include "ui/models/file_watch.h"

#include <QDateTime>
#include <QFileInfo>

namespace tfloupe {

FileWatch::Stamps FileWatch::stampsOf(const QStringList& paths) {
    Stamps stamps;
    for (const QString& path : paths) {
        const QFileInfo file(path);
        stamps[path] = file.isFile() || file.isDir()
                           ? QStringLiteral("%1 %2").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch())
                           : QString();
    }
    return stamps;
}

FileWatch::FileWatch() {
    timer_.setInterval(500);
    connect(&timer_, &QTimer::timeout, this, &FileWatch::look);
}

void FileWatch::watch(Stamps known) {
    job_.cancel();
    lastSeen_ = known_ = std::move(known);
    if (known_.isEmpty())
        timer_.stop();
    else
        timer_.start();
}

void FileWatch::look() {
    if (!job_.isRunning())
        job_.start([paths = known_.keys()](const Progress&) { return stampsOf(paths); },
                   [this](const Stamps& now) {
                       if (std::exchange(lastSeen_, now) == now && now != known_)
                           Q_EMIT changed();
                   });
}

} // namespace tfloupe
