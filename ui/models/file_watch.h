#pragma once

#include "ui/models/job.h"

#include <QMap>
#include <QTimer>

namespace tfloupe {

/// Tells when files have changed and then come to rest. It looks twice a second, off the UI thread: the system's own
/// notices end when a folder is removed and made again, and never come from a network drive.
class FileWatch : public QObject {
    Q_OBJECT

public:
    /// Size and time, by path. Empty for a file that is not there.
    using Stamps = QMap<QString, QString>;

    static Stamps stampsOf(const QStringList& paths);

    FileWatch();
    /// From now on, these files as they were when stamped.
    void watch(Stamps known);

Q_SIGNALS:
    /// Repeated until `watch` is told of the change.
    void changed();

private:
    void look();

    Stamps known_;
    Stamps lastSeen_;
    QTimer timer_;
    Job job_;
};

} // namespace tfloupe
