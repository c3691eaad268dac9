#pragma once

#include "ui/models/file_watch.h"
#include "ui/models/session.h"

class QMimeData;

namespace tfloupe {

/// Reads files behind the window and hands them to the session. A failure leaves what is open alone.
class Opener : public QObject {
    Q_OBJECT

public:
    Opener(Session& session, QObject* parent);

    /// Fills in `opened.bundle` from its request.
    void open(const Opened& opened);
    void openFiles(const QStringList& paths) { open(describeFiles(paths)); }
    /// `request` may name a schema and a source folder.
    static Opened describeFiles(const QStringList& paths, OpenRequest request = {});
    /// Local files, or else text. False if there is neither.
    bool openDropped(const QMimeData& data);
    /// Shows what was read elsewhere.
    void adopt(Opened opened);
    /// The open files again, keeping the place. `change` may alter the request first.
    void reload(const std::function<void(OpenRequest&)>& change = {});
    /// Shows how the file at `path` differs from the open one.
    void compareWith(const QString& path);
    /// Goes back from a comparison to its first file, or from a file to nothing.
    void close();

    Job& job() { return job_; }

Q_SIGNALS:
    /// `unasked`: the file changed on disk, and may only be half written.
    void failed(const tfloupe::Error& error, const tfloupe::Opened& attempted, bool unasked);

private:
    static QString nameFor(const QStringList& paths);
    void start(const Opened& opened, bool keepPlace, bool unasked);
    void startComparison(const Opened& first, bool reloading);
    void noticeChange();

    Session& session_;
    /// What the open comparison was made from.
    Opened compared_;
    QString comparedWith_;
    Job job_{this};
    FileWatch watch_;
};

} // namespace tfloupe
